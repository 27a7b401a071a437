"""Damages files at random and reads them, within 2 GB of memory: `fuzzing.py READER TRIALS SEED`.

It writes in the current folder, and prints how many files were read and how many refused. It fails
on any error but our own, or on a trial that takes over 10 s of processor time.
"""

import io
import json
import re
import resource
import signal
import sys
import traceback
import warnings
import zipfile
from pathlib import Path

import numpy as np
from helpers import blobs, write_raster
from products import landsat, sentinel

from spectracover.api import METHODS, InputError, Job, load_model, train
from spectracover.core.raster.products.stacking import stack_downloads
from spectracover.core.raster.vectors.features import read_features

WORDS = [
    b"",
    b"0",
    b"-1",
    b"1e999",
    b"nan",
    b"9" * 12,
    b"9" * 5000,
    b"1,5",
    b"\xff\0",
    b'"',
    b"{",
    b"}",
]
WORDS += [b"\n", b",", b";", b"=", b"<", b"../x", "²".encode(), b"1e-300", b"1e300"]
VALUES = [None, [], {}, "", "x", -1, 0, 1e308, 10**30, float("nan"), [[1]], True]
QUIET = Job(threads=1).quiet()


def pick(random, items):
    return items[random.integers(len(items))]


def damaged(content, random):
    """With a word replaced, a line dropped or doubled, a bit flipped, or the end cut off."""
    start, end = pick(random, [m.span() for m in re.finditer(rb"[\w.+-]+", content)] or [(0, 0)])
    lines, at = content.splitlines(keepends=True) or [b""], random.integers(len(content) + 1)
    line = random.integers(len(lines))
    return pick(
        random,
        [
            *[content[:start] + pick(random, WORDS) + content[end:]] * 4,
            b"".join(lines[:line] + lines[line + 1 :]),
            b"".join(lines[: line + 1] + lines[line:]),
            content[:at]
            + bytes(b ^ 1 << random.integers(8) for b in content[at : at + 1])
            + content[at + 1 :],
            content[:at],
        ],
    )


def altered(value, random):
    """JSON with one value, at any depth, of another kind."""
    if not isinstance(value, (dict, list)) or not value or random.random() < 0.1:
        return pick(random, VALUES)
    key = pick(random, list(value) if isinstance(value, dict) else range(len(value)))
    value[key] = altered(value[key], random)
    return value


def damaged_model(content, random):
    """The checksums are made right again, so that the damage reaches the reader."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    name = pick(random, [*members, "model.json", "model.json"])
    if random.random() < 0.3:
        members[name] = damaged(members[name], random)
    elif name == "model.json":
        members[name] = json.dumps(altered(json.loads(members[name]), random))
    else:
        array = np.atleast_1d(np.load(io.BytesIO(members[name])))
        spoilt = array.copy()
        spoilt.flat[: 1 + random.integers(3)] = np.array(pick(random, [0, -1, 10**6])).astype(
            array.dtype
        )
        forms = [
            spoilt,
            spoilt,
            array[:-1],
            array.T,
            array[::-1],
            array[:0],
            array.astype(str),
            array * 1e300,
        ]
        np.save(saved := io.BytesIO(), pick(random, forms))
        members[name] = saved.getvalue()
    with zipfile.ZipFile(result := io.BytesIO(), "w") as archive:
        for member in members.items():
            archive.writestr(*member)
    return result.getvalue()


def models():
    pixels, labels = blobs(3, 4, 12)
    image = write_raster("image.tif", pixels.T.reshape(4, 6, 6))
    truth = write_raster("truth.tif", labels.reshape(6, 6).astype("u1"))
    trained = {method: train(image, truth, method=method, job=QUIET) for method in METHODS}
    trained["context"] = train(image, truth, context=[1], smoothing=1, job=QUIET)
    files = [model.save(f"{name}.scmodel") for name, model in trained.items()]
    return files, lambda file: load_model(file).classify(image, "map.tif", rules="r.tif", job=QUIET)


def libraries():
    centres = [{"wavelength": str(nm)} for nm in (500, 520, 545)]
    image = write_raster("image.tif", np.random.default_rng(0).random((3, 4, 4)), Metadata=centres)
    np.array([[0.1, 0.2, 0.3], [0.3, 0.2, 0.1]], "<f4").tofile("a.sli")
    texts = {
        "a.hdr": "ENVI\nsamples = 3\nlines = 2\nheader offset = 0\n"
        "file type = ENVI Spectral Library\n"
        "data type = 4\nbyte order = 0\nreflectance scale factor = 1\ndata ignore value = -1\n"
        "bbl = {1, 1, 1}\nspectra names = {a, b}\nwavelength = {0.5, 0.52, 0.55}\n",
        "a.csv": "spectra names,class\na,grass\nb,soil\n",
        "rows.csv": "name,class,colour,500,520,550\n"
        "a,1,#00ff00,0.1,0.2,0.3\nb,2,#ff0000,0.3,0.2,0.1\n",
        "columns.csv": "wavelength;a;b\n500;0,1;0,3\n520;0,2;0,2\n550;0,3;0,1\n",
    }
    for name, text in texts.items():
        Path(name).write_text(text)
    return [*map(Path, texts), Path("a.sli")], lambda file: train(
        image, "a.sli" if file.stem == "a" else file, method="spectralangle", job=QUIET
    )


def products():
    files = [
        landsat("one", "L1TP"),
        landsat("two"),
        landsat("old", "L1TP"),
        sentinel() / "MTD_MSIL2A.xml",
    ]
    old = re.sub(r".*(REFLECTANCE|BAND_(9|1\d)).*\n", "", files[2].read_text())
    files[2].write_text(
        old.replace("OLI_TIRS", "ETM").replace('_9"', '_7"\nDATE_ACQUIRED = 2000-01-02')
    )
    return files, lambda file: stack_downloads([file], QUIET).bands("")


def points():
    Path("a.csv").write_text("Plots\nx;y;class\n1,5;2;a\n3;4,25;b\n")
    Path("b.csv").write_text('WKT,class\n"POINT (1 2)",1\n"LINESTRING (1 2,3 4)",2\n')
    return [Path("a.csv"), Path("b.csv")], read_features


def fuzz(reader, trials, seed):
    files, read = {each.__name__: each for each in (models, libraries, products, points)}[reader]()
    random, refused, faults = np.random.default_rng(seed), 0, {}
    for file in files:
        read(file)
    resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
    for _ in range(trials):
        content = (file := pick(random, files)).read_bytes()
        with np.errstate(all="ignore"):
            file.write_bytes((damaged_model if reader == "models" else damaged)(content, random))
        signal.setitimer(signal.ITIMER_PROF, 10)
        try:
            with warnings.catch_warnings():
                # A model's weights may be any numbers, however absurd their products are.
                warnings.simplefilter("ignore" if reader == "models" else "error", RuntimeWarning)
                read(file)
        except InputError:
            refused += 1
        except Exception as error:  # noqa: BLE001 (these are what it looks for)
            place = traceback.extract_tb(error.__traceback__)[-1][:2]
            faults[place] = f"{file}: {traceback.format_exc(-4)}"
        file.write_bytes(content)
    print(trials - refused, refused)
    sys.exit("\n".join(faults.values()) or 0)


if __name__ == "__main__":
    fuzz(sys.argv[1], *map(int, sys.argv[2:]))
