"""No figure of the robust features may pass for the accuracy on the target."""

import re
from pathlib import Path

from helpers import write_raster


def test_the_report_leads_with_what_is_not_measured(run, scene):
    target = write_raster("<b>.tif", scene.values * 1.2)
    outputs = {"OUTPUT": "robust.vrt", "OUTPUT_REPORT": "report.html"}
    run("robustfeatures", **scene.parameters, TARGET=target, **outputs)
    headline = re.search('class="headline">(.*?)</p>', Path("report.html").read_text("utf-8"))[1]
    assert "&lt;b&gt;.tif" in headline and "is not measured" in headline
    assert not re.search(r"\d%", headline)
