"""Sending a sample out, joining its answers, and the agreement between interpreters."""

import csv
import random
from pathlib import Path

import numpy as np
import pytest
from helpers import gdal_errors, point, read_rows, write_raster, write_vector
from hypothesis import given
from hypothesis import strategies as st
from osgeo import gdal
from scipy.stats import binomtest
from sklearn.metrics import confusion_matrix, f1_score

from spectracover import api
from spectracover.api import InputError

# Three interpreters' labels of 40 points. The third left out every fourth.
SAID = (
    "ffuuffwfwffffufwfuuffwffwufuwuffwufufuuw",
    "ffufffffuffffuuwfuuffwufwufufuffuwfufwuf",
    ".wuu.fff.fff.uuw.uuf.wff.ufu.uff.wfu.uuu",
)


def layer_of(said, plot_size=1):
    rows = [
        (point(at, 0), at // plot_size, *(None if each == "." else each for each in labels))
        for at, labels in enumerate(zip(*said))
    ]
    return write_vector("said.gpkg", rows, fields=("unit", *"abc"[: len(said)]))


def test_agreement_and_kappa_equal_those_of_irrcac():
    """The figures are of irrCAC 0.4.4: CAC(ratings).fleiss()."""
    found = api.compare_interpreters(layer_of(SAID), fields="a; b; c").details
    assert found.overall.value == pytest.approx(0.78333333)
    assert found.kappa[:2] == pytest.approx((0.64205817, 0.09032536))
    assert found.kappa[2:] == pytest.approx((0.45935788, 0.82475846), abs=0.05)


def test_plots_are_clusters_as_in_r():
    """The figures are of survey 4.5: svymean and svyratio of each point's agreeing pairs."""
    found = api.compare_interpreters(layer_of(SAID, 4), fields="a,b,c").details
    figures = [found.overall[:2], *(each.agreement[:2] for each in found.classes)]
    expected = [
        (0.783333333, 0.046811943),
        (0.878048780, 0.036763924),
        (0.769230769, 0.077290267),
        (0.51282051, 0.16923462),
    ]
    assert np.array(figures) == pytest.approx(np.array(expected))


@given(st.lists(st.tuples(*[st.sampled_from("fuw")] * 2), min_size=2, max_size=30))
def test_two_interpreters_give_the_textbook_figures(pairs):
    pandas = pytest.importorskip("pandas")
    first, second = zip(*pairs)
    frame = pandas.DataFrame({"x": range(len(pairs)), "y": 0, "a": first, "b": second})
    found = api.compare_interpreters(frame, fields=["a", "b"])
    same = sum(a == b for a, b in pairs)
    wilson = binomtest(same, len(pairs)).proportion_ci(method="wilson")
    assert (found.agreement_low, found.agreement_high) == pytest.approx(wilson, abs=1e-4)
    by_class = [row["agreement"] for row in found.output_classes]
    assert by_class == pytest.approx(f1_score(first, second, average=None))
    assert found.to_settle == len(pairs) - same
    if len(by_class) > 1:
        assert (found.details.pairs[0].counts == confusion_matrix(first, second)).all()


@pytest.fixture
def sample():
    write_raster("map.tif", np.uint8(np.arange(3600).reshape(60, 60) % 60 // 25 + 1))
    return api.sampling_design("map.tif", "sample.gpkg", sample_size=30).output


def truth(number):
    return 1 + int(number) % 3


def answered(sample, label=truth):
    with api.export_sample(sample, "blind.csv").output.open() as file:
        return [row | {"reference": label(row["plotid"])} for row in csv.DictReader(file)]


def save(rows, name="anna.csv", delimiter=","):
    with Path(name).open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)
    return name


@gdal_errors()
def workbook(rows, name):
    source = gdal.OpenEx(save(rows), open_options=["AUTODETECT_TYPE=YES"])
    gdal.VectorTranslate(name, source).Close()
    return name


def changed(rows, change, *fields):
    return [row | {field: change(row[field]) for field in fields} for row in rows]


def without(rows, *fields):
    return [{name: value for name, value in row.items() if name not in fields} for row in rows]


PLACE = "longitude", "latitude"
SAVED = {
    "as it was": lambda rows: save(rows),
    "rounded": lambda rows: save(changed(rows, lambda x: f"{float(x):.2f}", *PLACE)),
    "commas": lambda rows: save(
        changed(rows, lambda x: x.replace(".", ","), *PLACE), delimiter=";"
    ),
    "thousands": lambda rows: save(changed(rows, lambda x: x.replace(".", ""), *PLACE)),
    "float ids": lambda rows: save(changed(rows, float, "plotid", "reference")),
    "no ids": lambda rows: save(without(rows, "plotid")),
    "no places": lambda rows: save(without(rows, *PLACE)),
    "xlsx": lambda rows: workbook(rows, "anna.xlsx"),
    "ods": lambda rows: workbook(rows, "anna.ods"),
    "repeated": lambda rows: save(rows + rows[:3]),
}


@pytest.mark.parametrize("way", SAVED)
def test_shuffled_and_filtered_answers_join_with_the_design_intact(sample, way):
    rows = answered(sample)[:24]
    random.Random(0).shuffle(rows)
    joined = api.join_answers(sample, "joined.gpkg", answers=SAVED[way](rows))
    expected = [
        row | {"reference": str(truth(row["unit"])) if row["unit"] <= 24 else None}
        for row in read_rows(sample)
    ]
    assert [
        {name: row[name] for name in expected[0]} for row in read_rows("joined.gpkg")
    ] == expected
    assert api.assess("map.tif", joined.output, "reference").design.is_stored


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "gpkg"])
def test_the_copy_is_blind(sample, suffix):
    rows = read_rows(api.export_sample(sample, f"blind.{suffix}").output)
    filled = {name for row in rows for name, value in row.items() if value}
    assert len(rows) == 30 and {"plotid"} <= filled <= {"plotid", *PLACE}


def test_answers_that_do_not_fit_are_refused(sample):
    rows, other = answered(sample), api.sampling_design("map.tif", sample_size=30, seed=7)
    sorted_alone = [row | {"plotid": 31 - int(row["plotid"])} for row in rows]
    faults = {
        "Points such as 1, ": answered(other),
        "sorted without": sorted_alone,
        "same points: 2": [*rows, rows[1] | {"reference": 9}],
        "needs the column 'plotid'": without(rows, "plotid", *PLACE),
        "no field 'reference'": without(rows, "reference"),
        "holds no labels": changed(rows, lambda _: "", "reference"),
    }
    for message, wrong in faults.items():
        with pytest.raises(InputError, match=message):
            api.join_answers(sample, answers=save(wrong))
    with pytest.raises(InputError, match="given twice"):
        api.compare_interpreters(sample, answers=[save(rows)] * 2)
    with pytest.raises(InputError, match="two interpreters"):
        api.compare_interpreters(sample, answers=[save(rows[:9]), save(rows[9:], "ben.csv")])
    with pytest.raises(InputError, match="has codes and 'ben' has names"):
        names = changed(rows, lambda _: "forest", "reference")
        api.compare_interpreters(sample, answers=[save(rows), save(names, "ben.csv")])


def test_collect_earth_online_gives_a_row_for_each_person_and_point_of_a_plot(sample):
    def export(row, email, at, answer):
        return {
            "plotid": row["plotid"],
            "sampleid": at,
            "lon": float(row["longitude"]) + 2e-4 * (at - 1),
            "lat": row["latitude"],
            "email": email,
            "flagged": str(row["plotid"] == "2" and "ben" in email).lower(),
            "sample_geom": "POINT(0 0)",
            "pl_reference": "",
            "Cover, 2024": answer,
        }

    rows = answered(sample)
    data = [export(r, "anna@a.org", at, a) for r in rows[:20] for at, a in enumerate("wff")]
    data += [export(r, "ben@a.org", at, a) for r in rows[:5] for at, a in enumerate("wwf")]
    data += [export(r, "", at, "") for r in rows[20:] for at in range(3)]
    found = api.compare_interpreters(sample, answers=save(data), fields="Cover, 2024;")
    assert (found.labelled, found.to_settle, found.agreement) == (20, 5, 0)
    second = list(found.output)[1]
    assert [second[name] for name in ("by_anna", "by_ben", "reference", "unsure")] == [*"fwf", 1]


def test_later_answers_keep_the_earlier_ones_and_what_was_settled(sample):
    pandas = pytest.importorskip("pandas")
    anna = answered(sample, lambda _: "forest")
    anna[0] |= {"unsure": "x", "note": "haze"}
    ben = answered(sample, lambda number: "water" if number in "12" else " Forest")
    first = api.join_answers(sample, "first.gpkg", answers=save(anna))
    both = api.compare_interpreters(first, answers=save(ben, "ben.csv")).output
    assert [row["to_settle"] for row in both][:3] == [1, 1, 0]
    both.rows[0][list(both.columns).index("reference")] = "swamp"
    both.rows[0][list(both.columns).index("to_settle")] = 0
    third = pandas.DataFrame({"plotid": [3, 2, 1], "reference": ["water", "water", "n/a"]})
    rows = list(api.compare_interpreters(both, answers=third).output)[:3]
    assert [(row["reference"].lower(), row["to_settle"]) for row in rows] == [
        ("swamp", 0),
        ("water", 1),
        ("forest", 1),
    ]
    assert (rows[0]["unsure"], rows[0]["note"], rows[0]["by_DataFrame"]) == (1, "anna: haze", None)


def test_answers_that_are_joined_again_are_no_second_interpreter(sample):
    rows = answered(sample)
    ben = save(changed(rows, lambda _: 1, "reference"), "ben.csv")
    first = api.join_answers(sample, "first.gpkg", answers=[save(rows[:9]), ben])
    again = api.compare_interpreters(first, answers=save(rows))
    assert again.details.joined.names == ["anna", "ben"] and again.to_settle == 20
    with pytest.raises(InputError, match="already has other labels from 'anna'"):
        api.join_answers(first, answers=save(changed(rows, lambda _: 2, "reference")))


def test_copies_of_a_sample_of_plots_are_matched_by_place():
    rows = [(point(at, 0), at // 3, "all", "fu"[at % 2]) for at in range(9)]
    fields = ("plotid", "stratum", "reference")
    copies = [
        write_vector(name, each, fields=fields)
        for name, each in [("a.gpkg", rows), ("b.gpkg", rows[::-1])]
    ]
    found = api.compare_interpreters(copies[0], answers=copies[1])
    assert (found.agreement, found.kappa) == (1, 1) and found.agreement_low < 0.5


def test_the_algorithm_takes_layers_and_files_and_its_report_keeps_text_as_text(run, sample):
    from qgis.core import QgsVectorLayer

    anna = Path(save(answered(sample, lambda n: "<b>" if n == "1" else "f"), delimiter=";"))
    api.join_answers(sample, "ben.gpkg", answers=save(answered(sample, lambda _: "f"), "b.csv"))
    found = run(
        "compareinterpreters",
        INPUT=sample,
        ANSWERS=[str(anna.absolute()), QgsVectorLayer("ben.gpkg", "ben")],
        OUTPUT="joined.gpkg",
        OUTPUT_REPORT="report.html",
    )
    assert found["AGREEMENT"] == pytest.approx(29 / 30) and found["TO_SETTLE"] == 1
    assert "&lt;b&gt;" in Path("report.html").read_text(encoding="utf-8")
