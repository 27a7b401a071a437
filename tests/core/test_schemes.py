"""Class schemes: their rules, their tables and the published ones."""

import json
from pathlib import Path

import pytest
from helpers import write_vector
from hypothesis import given
from hypothesis import strategies as st

from spectracover.api import train
from spectracover.core.errors import InputError
from spectracover.core.job import Job
from spectracover.core.legend import LandClass, Legend, encode_labels
from spectracover.core.raster.vectors.stored_schemes import store_schemes
from spectracover.core.scheme import (
    NO_SCHEME,
    PUBLISHED,
    adopted,
    in_scheme,
    joined,
    plain_scheme,
    published,
    read_scheme,
    scheme_from,
    write_scheme,
)


def scheme_in(text):
    Path("scheme.csv").write_text(text, encoding="utf-8")
    return read_scheme("scheme.csv")


@given(st.lists(st.sets(st.sampled_from("abcdefgh"), min_size=1), min_size=1, max_size=6))
def test_a_code_never_moves_whatever_classes_come_and_go(label_sets):
    scheme, codes = NO_SCHEME, {}
    for labels in label_sets:
        found = encode_labels(list(labels), {}, "", Job())[0]
        legend, positions = in_scheme(found, scheme, {})
        assert [legend.names[at] for at in positions] == found.names
        assert all(codes.setdefault(name, code) == code for code, name, _ in legend.classes)
        scheme = scheme_from(json.loads(json.dumps(plain_scheme(joined(scheme, legend)))))
    assert sorted(codes.values()) == list(range(1, len(codes) + 1))


@pytest.mark.parametrize("name", PUBLISHED)
def test_a_published_scheme_survives_saving(name):
    write_scheme(published(name), "saved.csv")
    assert read_scheme("saved.csv") == published(name)


def test_the_published_codes():
    assert published("worldcover").codes == [10, 20, 30, 40, 50, 60, 70, 80, 90, 95, 100]
    assert published("dynamic_world").classes[0] == (0, "Water", "#419bdf")
    corine = published("corine")
    assert corine.size == 44 and corine.grouped.codes == [1, 2, 3, 4, 5]
    assert all(code // 100 == group.code for code, group in corine.groups)
    assert published("ipcc").size == 6


def test_a_typed_table_needs_only_codes_and_names():
    scheme = scheme_in(
        "My legend\n\nClass name;Value;Color;Macroclass\n"
        "oak;12;0, 128, 0;Forest\nForest;10;;\n=pine;11;00FF00;forest\nlake;20;;Wet\n"
    )
    assert scheme.classes[1:3] == ((11, "=pine", "#00ff00"), (12, "oak", "#008000"))
    assert [each[:2] for each in scheme.grouped.classes] == [(10, "Forest"), (21, "Wet")]
    write_scheme(scheme, "saved.csv")
    assert "'=pine" in Path("saved.csv").read_text() and read_scheme("saved.csv") == scheme


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a,b\n1,x", "needs the columns 'code' and 'name'"),
        ("code,name\n1,x\n1,y", "'x' and 'y' cannot share the code 1"),
        ("code,name\n1,x\n2,X", "line 3.*earlier class"),
        ("code,name\n1.5,x", "'1.5' is not a whole number"),
        ("code,name\n,x", "needs both"),
        ("code,name\n99999999999,x", "too large"),
        ("code,name,colour\n1,x,greenish", "not a colour"),
        ("code,name,group,group code\n1,x,g,5\n2,y,g,6", "more than one code"),
        ("code,name,group,group code\n1,x,g,2\n2,y,,", "cannot share the code 2"),
    ],
)
def test_a_faulty_table_is_refused(text, words):
    with pytest.raises(InputError, match=words):
        scheme_in(text)


def test_own_classes_join_a_scheme_by_name_and_keep_any_free_code():
    own = [(1, "water"), (2, "quarry"), (40, "snow field")]
    own = Legend(tuple(LandClass(*each, "#000000") for each in own))
    assert adopted(published("dynamic_world"), own)[1] == [0, 41, 40]


@pytest.mark.parametrize("file", ["training.gpkg", "training.shp"])
def test_a_stored_scheme_gives_the_codes_of_a_file(scene, file):
    path = write_vector(file, scene.rows, fields=("class", "code"))
    scheme = scheme_in("code,name\n7,woods\n0,urban\n9,snow")._replace(
        aliases=(("forest", "woods"),)
    )
    store_schemes(str(path), "training", {"class": scheme})
    found = [each[:2] for each in train(scene.image, path, "class").classes]
    assert found == [(0, "urban"), (7, "woods"), (10, "water")]
    assert [each.code for each in train(scene.image, path, "code").classes] == [1, 2, 3]


def test_a_damaged_scheme_is_refused(scene):
    path = write_vector("training.shp", scene.rows)
    Path("training.shp.classes.json").write_text('{"class": {"classes": [3]}}')
    with pytest.raises(InputError, match="json' is damaged"):
        train(scene.image, path, "class")
