from dataclasses import replace

import pytest

from foldlab.catalog import MODEL, PERFORMANCE, TABLE, Fixed, installed
from foldlab.catalog.search import listed
from foldlab.document import ListSetting, Place, Wire, edits, notes, parse, serialize
from foldlab.editing import clipboard, layout, placement, rename, replacement, wiring, wrap
from foldlab.editing.new_nodes import new_document, new_node
from foldlab.messages import UserError
from foldlab.plan import bind
from foldlab.plan.ports import Pin, Ports
from support.gestures import wires

MAIN, CATALOG = Place("Process"), installed()


def typed(*kinds, document=None, after=None, place=MAIN):
    """As if each were typed into the quick search, with the one before it selected."""
    document = document or new_document()
    for kind in kinds:
        document, after = placement.add_wired(document, place, kind, after)
    return document


def dragged(*kinds):
    document = new_document()
    for kind in kinds:
        document, _name = placement.add_plain(document, MAIN, kind)
    return document


def out(node, name, place=MAIN):
    return Pin(place, node, name, True)


def into(node, name, place=MAIN):
    return Pin(place, node, name, False)


def names(document, node, output, place=MAIN):
    return [state.pin.name for state in Ports(document).pins(place, node, output)]


def overlapping(document, place=MAIN):
    ports = Ports(document)
    boxes = [(x, y, layout.height(ports, name)) for name, (x, y) in layout.positions(ports, place).items()]
    return any(
        abs(a[0] - b[0]) < layout.WIDTH and a[1] < b[1] + b[2] and b[1] < a[1] + a[2]
        for index, a in enumerate(boxes)
        for b in boxes[:index]
    )


@pytest.fixture
def validated():
    return typed("read_csv", "x_validation", "naive_bayes")


@pytest.fixture
def looped(validated):
    document, loop = wrap.wrap(validated, ["Validation"], "loop_parameters")
    document = typed("log", document=document, after="Validation", place=Place(loop))
    grid = ListSetting((("Validation.number_of_validations", "2,3"), ("Validation.leave_one_out", "false")))
    log = ListSetting((("score", "operator.Validation.value.performance"),))
    document = edits.set_settings(
        edits.set_settings(document, loop, {"parameters": grid}), "Log", {"log": log}
    )
    document, table = placement.add_plain(document, MAIN, "log_to_data")
    return edits.set_settings(document, table, {"log_name": "Log"})


def test_every_new_operator_spells_out_valid_settings_and_survives_saving():
    for operator in listed(CATALOG):
        document = typed(operator.kind)
        node = document.subprocess(MAIN).nodes[0]
        expected = {p.key for p in operator.parameters if not isinstance(p, Fixed) and p.default is not None}
        assert expected <= node.settings.keys() <= operator.by_key.keys(), operator.kind
        assert not [
            p for p in bind(document, CATALOG).problems if p.code in ("unsupported-setting", "bad-wire")
        ]
        assert parse(serialize(document)).root == document.root


def test_a_new_bootstrap_takes_its_initial_estimator_and_a_free_name(validated):
    node = new_node(validated, "bootstrapping_validation", filled=True)
    assert node.settings["estimator"] == CATALOG[node.kind].by_id["estimator"].initial
    assert [inner.name for inner in node.walk()] == ["Validation (2)", "Apply Model (2)", "Performance (2)"]


def test_typing_builds_a_whole_validation(validated):
    assert wires(validated) == {"Read CSV.out > Validation.tra", "Validation.ave 1 > res 1"}
    assert wires(validated, "Validation") == {"tra > Naive Bayes.tra", "Naive Bayes.mod > mod"}
    assert wires(validated, "Validation", 1) == {
        "mod > Apply Model.mod",
        "tes > Apply Model.unl",
        "Apply Model.lab > Performance.lab",
        "Performance.per > ave 1",
    }


@pytest.mark.parametrize("after", [None, "Naive Bayes"])
def test_a_transformation_goes_in_front_of_the_learner(validated, after):
    document = typed("set_role", document=validated, after=after, place=Place("Validation"))
    assert wires(document, "Validation") == {
        "tra > Set Role.exa",
        "Set Role.exa > Naive Bayes.tra",
        "Naive Bayes.mod > mod",
    }
    assert not overlapping(document, Place("Validation"))


def test_a_model_is_applied_to_the_other_file_and_never_to_its_own_rows():
    document = typed(
        "naive_bayes",
        "apply_model",
        "performance",
        document=dragged("read_csv", "read_csv"),
        after="Read CSV",
    )
    assert {"Read CSV (2).out > Apply Model.unl", "Performance.per > res 1"} < wires(document)
    assert len(wires(document)) == 5 and not overlapping(document)
    assert not any(".unl" in wire for wire in wires(typed("read_csv", "naive_bayes", "apply_model")))


@pytest.mark.parametrize("after", ["Read CSV", "Validation"])
def test_a_second_validation_gets_the_data_and_a_result(validated, after):
    found = wires(typed("split_validation", document=validated, after=after))
    assert {"Validation.ave 1 > res 1", "Validation (2).ave 1 > res 2"} < found
    assert sum(wire.endswith(".tra") for wire in found) == 2


def test_growing_ports_keep_gaps_and_offer_one_spare():
    document = dragged("multiply")
    assert names(document, "Multiply", True) == ["output 1"]
    document = edits.connect(document, MAIN, Wire("Multiply", "output 3", None, "result 999999"))
    assert names(document, "Multiply", True) == ["output 1", "output 2", "output 3", "output 4"]
    assert len(names(document, None, False)) < 50 and "result 999999" in names(document, None, False)


def test_a_wired_port_that_nothing_declares_is_shown():
    document = edits.connect(dragged("naive_bayes"), MAIN, Wire("Naive Bayes", "novel", None, "result 1"))
    assert names(document, "Naive Bayes", True)[-1] == "novel"


def test_kinds_pass_through_containers_and_between_subprocesses(looped):
    ports = Ports(looped)
    assert ports.kind(out(None, "input 1", Place("Loop Parameters"))) == TABLE
    assert ports.kind(into(None, "result 1")) == PERFORMANCE
    document = edits.connect(looped, Place("Validation"), Wire("Naive Bayes", "model", None, "through 1"))
    assert Ports(document).kind(out(None, "through 1", Place("Validation", 1))) == MODEL


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        (out("Multiply", "output 2"), into("Apply Model", "model"), "needs a model, but"),
        (out("Set Role", "original"), into("Set Role", "example set input"), "itself"),
        (out("Set Role", "original"), into("Multiply", "input"), "circle"),
        (out("Set Role", "original"), out("Multiply", "output 2"), "same side"),
        (out("Set Role", "original"), into(None, "model", Place("Validation")), "cannot leave"),
    ],
)
def test_a_wrong_wire_is_refused_with_its_reason(first, second, reason):
    document = typed("read_csv", "multiply", "set_role")
    document, _name = placement.add_plain(document, MAIN, "apply_model")
    for pins in ((first, second), (second, first)):
        with pytest.raises(UserError, match=reason):
            wiring.join(document, *pins)


def test_further_wires_from_one_output_share_one_multiply(validated):
    document = validated
    for port in ("result 2", "result 3"):
        document = wiring.join(document, out("Read CSV", "output"), into(None, port))
    assert wires(document) == {
        "Read CSV.out > Multiply.inp",
        "Multiply.out 1 > Validation.tra",
        "Multiply.out 2 > res 2",
        "Multiply.out 3 > res 3",
        "Validation.ave 1 > res 1",
    }
    assert not overlapping(document)


def test_deleting_heals_only_where_the_same_kind_went_on():
    document = typed("read_csv", "set_role", "multiply", "naive_bayes")
    healed = wiring.delete(document, MAIN, ["Multiply", "Set Role"])
    assert wires(healed) == {"Read CSV.out > Naive Bayes.tra", "Naive Bayes.mod > res 1"}
    assert wires(wiring.delete(healed, MAIN, ["Naive Bayes"])) == set()


def test_renaming_follows_wires_loops_and_logs(looped):
    document = rename.rename(rename.rename(looped, "Validation", "v1.2"), "Log", "Diary")
    assert (
        document.nodes["Loop Parameters"].settings["parameters"].items[0][0] == "v1.2.number_of_validations"
    )
    assert document.nodes["Diary"].settings["log"].items == (("score", "operator.v1.2.value.performance"),)
    assert document.nodes["Log to Data"].settings["log_name"] == "Diary"
    assert "v1.2.ave 1 > Diary.thr 1" in wires(document, "Loop Parameters")
    assert rename.rename(rename.rename(document, "v1.2", "Validation"), "Diary", "Log") == looped


@pytest.mark.parametrize("name", ["", "  ", "Naive Bayes", "Process", "a\x01"])
def test_a_bad_name_is_refused(validated, name):
    with pytest.raises(UserError):
        rename.rename(validated, "Validation", name)


def test_replacing_a_validation_keeps_what_the_new_one_can_take(looped):
    looped = edits.set_settings(looped, "Validation", {"number_of_validations": "7"})
    document, name = replacement.replace_operator(looped, "Validation", "bootstrapping_validation")
    node = document.nodes[name]
    assert (node.kind, node.subprocesses) == (
        "bootstrapping_validation",
        looped.nodes["Validation"].subprocesses,
    )
    assert node.settings["number_of_validations"] == "7" and "leave_one_out" not in node.settings
    assert wires(document, "Loop Parameters") == wires(looped, "Loop Parameters")
    assert document.nodes["Loop Parameters"].settings["parameters"].items == (
        ("Validation.number_of_validations", "2,3"),
    )
    assert document.nodes["Log"].settings["log"] == looped.nodes["Log"].settings["log"]


def test_replacing_across_spellings_renames_the_ports(validated):
    newer, name = replacement.replace_operator(validated, "Validation", "concurrency:cross_validation")
    assert wires(newer) == {f"Read CSV.out > {name}.exa", f"{name}.per 1 > res 1"}
    back, name = replacement.replace_operator(newer, name, "x_validation")
    assert back == validated


def test_a_container_replaced_by_a_validation_gets_no_twin_names(looped):
    document, _name = replacement.replace_operator(looped, "Loop Parameters", "x_validation")
    assert len(document.nodes) == len(list(document.root.walk())) == len(looped.nodes) + 2


def test_replacements_play_the_same_part():
    kinds = {operator.kind for operator in replacement.replacements(CATALOG["x_validation"])}
    assert {"split_validation", "bootstrapping_validation"} <= kinds and not {"x_validation", "log"} & kinds


def test_wrapping_wires_through_and_refuses_a_gap():
    document = typed("read_csv", "set_role", "multiply", "naive_bayes")
    wrapped, name = wrap.wrap(document, ["Set Role", "Multiply"], "subprocess")
    assert {f"Read CSV.out > {name}.in 1", f"{name}.out 1 > Naive Bayes.tra"} < wires(wrapped)
    assert wires(wrapped, name) == {
        "in 1 > Set Role.exa",
        "Set Role.exa > Multiply.inp",
        "Multiply.out 1 > out 1",
    }
    with pytest.raises(UserError, match="Multiply runs between"):
        wrap.wrap(document, ["Set Role", "Naive Bayes"], "subprocess")


def test_wrapping_in_a_search_feeds_the_performance_that_it_needs(validated):
    document, name = wrap.wrap(validated, ["Validation"], "optimize_parameters_grid")
    assert wires(document, name) == {"inp 1 > Validation.tra", "Validation.ave 1 > per"}
    assert f"{name}.per > res 1" in wires(document)


def test_a_pasted_loop_refers_to_its_own_copies(looped):
    text = clipboard.copy(looped, MAIN, ["Read CSV", "Loop Parameters"])
    document, pasted = clipboard.paste(looped, MAIN, text)
    assert pasted == ["Read CSV (2)", "Loop Parameters (2)"] and not overlapping(document)
    assert wires(document) - wires(looped) == {"Read CSV (2).out > Loop Parameters (2).inp 1"}
    assert (
        document.nodes["Log (2)"].settings["log"].items[0][1] == "operator.Validation (2).value.performance"
    )
    assert document.nodes["Log"] == looped.nodes["Log"]


def test_a_whole_process_pastes_with_its_results_and_macros(validated):
    text = serialize(replace(validated, macros=(("k", "3"),)))
    document, _names = clipboard.paste(new_document(), MAIN, text)
    assert (wires(document), document.macros) == (wires(validated), (("k", "3"),))
    again, _names = clipboard.paste(document, MAIN, text)
    assert sum(wire.endswith("res 1") for wire in wires(again)) == 1


def test_pasting_from_another_version_keeps_the_meaning_of_absent_settings():
    operator = next(o for o in CATALOG.values() if any(p.since for p in o.parameters))
    guest, name = placement.add_plain(replace(new_document(), version="12.0.000"), MAIN, operator.kind)
    guest = edits.change_node(guest, name, lambda node: replace(node, settings={}))
    document, _names = clipboard.paste(new_document(), MAIN, serialize(guest))
    assert bind(document, CATALOG).steps[name].values == bind(guest, CATALOG).steps[name].values


def test_a_pasted_reader_finds_its_file_from_another_folder(tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "a" / "x.csv").write_text("x\n1\n", encoding="utf-8")
    name = "Read CSV"
    source = edits.set_settings(
        replace(dragged("read_csv"), folder=tmp_path / "a"), name, {"csv_file": "x.csv"}
    )
    text = clipboard.copy(source, MAIN, [name])
    document, _names = clipboard.paste(replace(new_document(), folder=tmp_path), MAIN, text)
    assert [d.nodes[name].settings["csv_file"] for d in (source, document)] == ["x.csv", "a/x.csv"]


def test_tidy_runs_left_to_right_and_clears_notes():
    document = typed(
        "naive_bayes",
        "apply_model",
        "performance",
        document=dragged("read_csv", "read_csv"),
        after="Read CSV",
    )
    document = edits.move(document, MAIN, dict.fromkeys(document.places, (0, 0)))
    document = layout.tidy(Ports(notes.add_note(document, MAIN, notes.new_note("x", (50, 40)))), MAIN)
    nodes, main = document.nodes, document.subprocess(MAIN)
    assert not overlapping(document) and main.notes[0].y > max(node.y for node in main.nodes) + 60
    assert all(nodes[wire.from_op].x < nodes[wire.to_op].x for wire in main.wires if wire.to_op)
    assert layout.tidy(Ports(document), MAIN) == document


def test_breakpoints_are_kept_in_the_file(validated):
    document = edits.set_breakpoint(
        edits.set_breakpoint(validated, "Validation", "after", True), "Validation", "before", True
    )
    assert 'breakpoints="before,after"' in serialize(document)
    for moment in edits.breakpoints(parse(serialize(document)).nodes["Validation"]):
        document = edits.set_breakpoint(document, "Validation", moment, False)
    assert document == validated


def test_notes_show_html_as_text_and_keep_typed_markup_literal():
    assert (
        notes.plain_text("<p>One\n <b>two</b></p><ul><li>a &amp; b</li></ul>x<br/>y")
        == "One two\n• a & b\nx\ny"
    )
    assert notes.plain_text(notes.markup_of("<b>x</b> & ż\n\n1 < 2\x01")) == "<b>x</b> & ż\n\n1 < 2"


def test_compare_models_delivers_its_verdict():
    document, reader = placement.add_wired(new_document(), Place("Process"), "retrieve")
    document, name = placement.add_wired(document, Place("Process"), "compare_models", reader)
    wires = document.subprocess(Place("Process")).wires
    assert [wire.from_port for wire in wires if wire.from_op == name] == ["comparison"]
