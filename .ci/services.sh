# Throwaway PostgreSQL and Redis servers on loopback, kept in the folder named by $scratch.

postgres_bin() {
    local found=(/usr/lib/postgresql/*/bin)
    echo "${found[-1]}"
}

install_services() {
    local wanted=() as_root=()
    [[ -x "$(postgres_bin)/initdb" ]] || wanted+=(postgresql)
    command -v redis-server >/dev/null || wanted+=(redis-server)
    command -v caddy >/dev/null || wanted+=(caddy)
    command -v systemd-analyze >/dev/null || wanted+=(systemd)
    command -v openssl >/dev/null || wanted+=(openssl)
    command -v chromium-headless-shell >/dev/null || wanted+=(chromium-headless-shell)
    command -v npm >/dev/null || wanted+=(npm)
    [[ -x /usr/lib/dovecot/imap ]] || wanted+=(dovecot-imapd)
    ((${#wanted[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y "${wanted[@]}"
}

free_port() {
    python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'
}

# PostgreSQL refuses to run as root.
postgres() {
    local as_owner=()
    ((EUID != 0)) || as_owner=(runuser -u postgres --)
    (cd "$scratch" && "${as_owner[@]}" "$(postgres_bin)/$1" "${@:2}")
}

# Sets $database_url and $redis_url.
start_services() {
    local port
    port=$(free_port)
    mkdir "$scratch/postgres"
    if ((EUID == 0)); then
        chmod o+x "$scratch"
        chown postgres "$scratch/postgres"
    fi
    postgres initdb -D "$scratch/postgres" -U admiralty -A trust -E UTF8 --locale C.UTF-8 --no-sync \
        >/dev/null
    postgres pg_ctl start --wait --silent -D "$scratch/postgres" -l "$scratch/postgres/log" \
        -o "-h 127.0.0.1 -p $port -k $scratch/postgres -c max_connections=300" \
        -o "-c fsync=off -c synchronous_commit=off -c full_page_writes=off"
    database_url="postgres://admiralty@127.0.0.1:$port/postgres"

    port=$(free_port)
    redis-server --bind 127.0.0.1 --port "$port" --dir "$scratch" --save "" >"$scratch/redis.log" &
    redis_pid=$!
    redis_url="redis://127.0.0.1:$port/0"
    for _ in {1..100}; do
        redis-cli -p "$port" ping &>/dev/null && return
        sleep 0.1
    done
    cat "$scratch/redis.log"
    return 1
}

stop_services() {
    [[ -z "${redis_pid:-}" ]] || kill "$redis_pid" || true
    [[ ! -f "$scratch/postgres/postmaster.pid" ]] ||
        postgres pg_ctl stop --silent -m immediate -D "$scratch/postgres" || true
}
