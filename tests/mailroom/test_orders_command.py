from tests.support.server import admiralty


def parse(tmp_path, data):
    (tmp_path / "orders.txt").write_bytes(data)
    return admiralty("orders", "parse", str(tmp_path / "orders.txt"))


def test_a_file_from_a_word_processor_reads_like_a_clean_one(tmp_path):
    done = parse(tmp_path, "name nac–12 “Königin Luise”\r\nready".encode("cp1252"))
    assert done.stdout == 'NAME NAC-12 "Königin Luise"\nREADY\n'


def test_a_bad_order_fails_and_names_the_file_and_line(tmp_path):
    done = parse(tmp_path, b'READY\nMOVE "First Fleet" TO')
    assert (done.returncode, done.stdout) == (1, "")
    assert "orders.txt: bad order on line 2" in done.stderr
