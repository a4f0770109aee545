from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct

from backbone.options_form import OptionsForm


class Battle(Struct, frozen=True):
    movement: Annotated[Literal["cinematic", "vector"], Meta(title="Movement")] = "cinematic"
    rolling: Annotated[bool, Meta(title="Rolling")] = True


class Options(Struct, frozen=True):
    turns: Annotated[int, Meta(title="Length", description="In <turns>.", ge=1, le=99)] = 40
    density: Annotated[float, Meta(gt=0)] = 0.25
    cap: Annotated[int | None, Meta(title="Cap")] = 500
    sides: Literal[2, 3] = 2
    battle: Annotated[Battle, Meta(title="Battles")] = Battle()


def test_nested_options_become_fieldsets_with_their_titles_help_and_limits():
    form = OptionsForm(Options())
    assert [(each.legend, [field.label for field in each.fields]) for each in form.fieldsets] == [
        ("", ["Length", "Density", "Cap", "Sides"]),
        ("Battles", ["Movement", "Rolling"]),
    ]
    assert "In &lt;turns&gt;." in str(form)
    assert 'value="40" min="1" max="99"' in str(form)


def test_entries_become_a_struct_and_blanks_keep_their_values():
    form = OptionsForm(Options(), {"turns": "12", "sides": "3", "battle.movement": "vector"})
    assert form.is_valid()
    assert form.value == Options(12, 0.25, None, 3, Battle("vector", rolling=False))


def test_an_excluded_option_cannot_be_changed():
    form = OptionsForm(Options(), {"turns": "12", "cap": "500"}, exclude=["turns", "battle"])
    assert form.is_valid()
    assert form.value == Options()


@pytest.mark.parametrize(
    ("name", "entry"),
    [("turns", "100"), ("turns", "x"), ("density", "nan"), ("density", "0"), ("sides", "4")],
)
def test_an_entry_out_of_bounds_is_refused_by_name(name, entry):
    form = OptionsForm(Options(), {name: entry})
    assert not form.is_valid()
    assert name in form.errors.as_text()
