"""The forward passes. An image is float32 by channel, row and column, and so is each result."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...kernels import parts_of, product
from ...raster.runner import checkpoint

Tensors = Mapping[str, np.ndarray]
PATCH, HEAD = 14, 64  # of DINOv2: the side of a patch in pixels, and the channels of a head
STRETCH = 128


def dinov2(tensors: Tensors, image: np.ndarray) -> np.ndarray:
    """The vision transformer's last description of each patch (Oquab et al. 2023)."""
    rows, cols = image.shape[1] // PATCH, image.shape[2] // PATCH
    patches = image.reshape(3, rows, PATCH, cols, PATCH).transpose(0, 2, 4, 1, 3)
    tokens = _linear(
        tensors, "embeddings.patch_embeddings.projection", patches.reshape(-1, rows * cols)
    )
    first, places = np.split(tensors["embeddings.position_embeddings"][0].T, [1], axis=1)
    side = math.isqrt(places.shape[1])
    tokens += resized(places.reshape(-1, side, side), rows, cols, False).reshape(tokens.shape)
    tokens = np.hstack([tokens, tensors["embeddings.cls_token"][0].T + first])
    for block in (f"encoder.layer.{number}" for number in range(12)):
        checkpoint()
        mixed = _attention(tensors, f"{block}.attention", _norm(tensors, f"{block}.norm1", tokens))
        tokens += mixed * tensors[f"{block}.layer_scale1.lambda1"][:, None]
        hidden = _linear(tensors, f"{block}.mlp.fc1", _norm(tensors, f"{block}.norm2", tokens))
        mixed = _linear(tensors, f"{block}.mlp.fc2", _gelu(hidden))
        tokens += mixed * tensors[f"{block}.layer_scale2.lambda1"][:, None]
    return _norm(tensors, "layernorm", tokens)[:, : rows * cols].reshape(-1, rows, cols)


def _product(weights: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """Long sums are taken in stretches, which keeps the small products near a square."""
    first, *others = parts_of(len(columns), STRETCH)
    result = product(weights[:, first], columns[first])
    for part in others:
        result += product(weights[:, part], columns[part])
    return result


def _linear(tensors: Tensors, name: str, tokens: np.ndarray) -> np.ndarray:
    result = _product(tensors[f"{name}.weight"].reshape(-1, len(tokens)), tokens)
    result += tensors[f"{name}.bias"][:, None]
    return result


def _norm(tensors: Tensors, name: str, tokens: np.ndarray) -> np.ndarray:
    centred = tokens - tokens.mean(axis=0)
    centred /= np.sqrt(np.einsum("ij,ij->j", centred, centred) / len(tokens) + 1e-6)
    centred *= tensors[f"{name}.weight"][:, None]
    centred += tensors[f"{name}.bias"][:, None]
    return centred


def _attention(tensors: Tensors, name: str, tokens: np.ndarray) -> np.ndarray:
    queries, keys, values = (
        _linear(tensors, f"{name}.attention.{part}", tokens).reshape(-1, HEAD, tokens.shape[1])
        for part in ("query", "key", "value")
    )
    heads = []
    for query, key, value in zip(queries * HEAD**-0.5, keys, values):
        weights = product(np.ascontiguousarray(key.T), query)
        weights -= weights.max(axis=0)
        np.exp(weights.clip(-40, 0, out=weights), out=weights)  # subnormal numbers are slow
        heads.append(_product(value, weights) / weights.sum(axis=0))
    return _linear(tensors, f"{name}.output.dense", np.vstack(heads))


def _gelu(values: np.ndarray) -> np.ndarray:
    """By tanh, since NumPy has no erf."""
    gate = values * values
    gate *= 0.0356774
    gate += 0.7978846
    gate *= values
    np.tanh(gate, out=gate)
    gate += 1
    gate *= values
    gate *= 0.5
    return gate


def resnet18(tensors: Tensors, image: np.ndarray) -> np.ndarray:
    """The second and third stages of the residual network (He et al. 2016), for every 8 pixels."""
    planes = _convolved(tensors, "conv1", "bn1", image, 2)
    planes = _stage(tensors, "layer1", _neighbours(planes, 3, 2).max(axis=(1, 2)).clip(0))
    fine = _stage(tensors, "layer2", planes)
    coarse = _stage(tensors, "layer3", fine)
    places = (np.arange(side) / 2 - 0.25 for side in fine.shape[1:])
    return np.vstack([fine, interpolated(coarse, *places)])


def _stage(tensors: Tensors, name: str, planes: np.ndarray) -> np.ndarray:
    for block in (f"{name}.0", f"{name}.1"):
        checkpoint()
        skip = f"{block}.downsample"
        stride = 2 if f"{skip}.0.weight" in tensors else 1
        change = _convolved(tensors, f"{block}.conv1", f"{block}.bn1", planes, stride).clip(0)
        change = _convolved(tensors, f"{block}.conv2", f"{block}.bn2", change, 1)
        if stride > 1:
            planes = _convolved(tensors, f"{skip}.0", f"{skip}.1", planes, stride)
        planes = (planes + change).clip(0)
    return planes


def _neighbours(planes: np.ndarray, size: int, stride: int) -> np.ndarray:
    """By channel, row and column of the kernel, and row and column of the result."""
    padded = np.pad(planes, [(0, 0), (size // 2,) * 2, (size // 2,) * 2])
    squares = sliding_window_view(padded, (size, size), axis=(1, 2))[:, ::stride, ::stride]
    return np.ascontiguousarray(squares.transpose(0, 3, 4, 1, 2))


def _convolved(
    tensors: Tensors, name: str, norm: str, planes: np.ndarray, stride: int
) -> np.ndarray:
    """With the batch normalisation that follows."""
    kernels = tensors[f"{name}.weight"]
    around = _neighbours(planes, kernels.shape[-1], stride)
    result = _product(kernels.reshape(len(kernels), -1), around.reshape(kernels[0].size, -1))
    gain = tensors[f"{norm}.weight"] / np.sqrt(tensors[f"{norm}.running_var"] + 1e-5)
    result *= gain[:, None]
    result += (tensors[f"{norm}.bias"] - gain * tensors[f"{norm}.running_mean"])[:, None]
    return result.reshape(-1, *around.shape[-2:])


def interpolated(planes: np.ndarray, rows: np.ndarray, cols: np.ndarray) -> np.ndarray:
    """Bilinear, at these fractional rows and columns. Beyond the border it stays level."""
    for axis, places in ((2, cols), (1, rows)):
        before = np.floor(places).astype(np.int64)
        share = (places - before).astype(np.float32).reshape(-1, *[1] * (2 - axis))
        first, planes = (planes.take(at, axis, mode="clip") for at in (before, before + 1))
        planes -= first
        planes *= share
        planes += first
    return planes


def resized(planes: np.ndarray, height: int, width: int, average: bool = True) -> np.ndarray:
    """Bicubic. With `average`, the kernel is widened where it shrinks, against aliasing."""
    count, rows, cols = planes.shape
    if (rows, cols) == (height, width):
        return planes
    across = product(planes.reshape(-1, cols), _cubic(cols, width, average).T)
    across = across.reshape(count, rows, width).transpose(1, 0, 2).reshape(rows, -1)
    down = product(_cubic(rows, height, average), across)
    return down.reshape(height, count, width).transpose(1, 0, 2)


@lru_cache(maxsize=8)
def _cubic(old: int, new: int, average: bool) -> np.ndarray:
    """The weight of each old pixel in each new one: Keys' kernel with a = -0.75, as in PyTorch."""
    width = max(old / new, 1) if average else 1
    taps = np.arange(-math.ceil(2 * width), old + math.ceil(2 * width))
    away = abs(taps + 0.5 - (np.arange(new)[:, None] + 0.5) * old / new) / width
    near, far = (1.25 * away - 2.25) * away**2 + 1, -0.75 * (away - 1) * (away - 2) ** 2
    weights = np.zeros((new, old))
    np.add.at(weights.T, taps.clip(0, old - 1), np.where(away < 1, near, far * (away < 2)).T)
    return (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)
