"""Uncompressed npz files that are written and read in pieces, and never unpickled."""

import math
import struct
import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import DTypeLike

from kindof.errors import InputError, TooSmall
from kindof.storage.skipped import why_skipped

FORMAT_VERSION = 1
_ALIGNMENT = 64
_LOCAL_HEADER = struct.Struct("<26xHH")  # ends with the lengths of the name and of the extra field
_ZIP64_EXTRA_BYTES = 20
_PADDING_FIELD = 0xD935


class Spool:
    """An array that grows on disk, for when its length is known only at the end."""

    def __init__(self, folder: Path, dtype: DTypeLike) -> None:
        self.dtype = np.dtype(dtype)
        self.shape = (0,)
        self._file = TemporaryFile(dir=folder)  # noqa: SIM115

    def append(self, values: np.ndarray) -> None:
        self._file.write(np.ascontiguousarray(values, self.dtype).data)
        self.shape = (self.shape[0] + len(values),)

    def chunks(self) -> Iterator[bytes]:
        self._file.seek(0)
        return iter(partial(self._file.read, 1 << 20), b"")

    def close(self) -> None:
        self._file.close()


def write_npz(path: Path, arrays: Mapping[str, Any]) -> None:
    """Like `numpy.savez`, but members may be spools, and are aligned so that they can be mapped."""
    with open(path, "wb") as file, zipfile.ZipFile(file, "w") as archive:
        for name, given in {"kindof_format": FORMAT_VERSION, **arrays}.items():
            array = given if isinstance(given, Spool) else np.asarray(given, order="C")
            entry = zipfile.ZipInfo(f"{name}.npy")
            header_end = file.tell() + _LOCAL_HEADER.size + len(entry.filename) + _ZIP64_EXTRA_BYTES + 4
            padding = -header_end % _ALIGNMENT
            entry.extra = struct.pack("<HH", _PADDING_FIELD, padding) + bytes(padding)
            header = {"descr": npy.dtype_to_descr(array.dtype), "fortran_order": False, "shape": array.shape}
            with archive.open(entry, "w", force_zip64=True) as member:
                npy.write_array_header_1_0(member, header)
                for chunk in (
                    array.chunks() if isinstance(array, Spool) else [array.ravel().view(np.uint8).data]
                ):
                    member.write(chunk)


@dataclass(frozen=True)
class StoredArray:
    """One member of an npz file. Slicing reads just those rows."""

    path: Path
    offset: int
    dtype: np.dtype
    shape: tuple[int, ...]

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, span: slice) -> np.ndarray:
        start, stop, _ = span.indices(len(self))
        width = math.prod(self.shape[1:])
        position, rows = self.offset + start * width * self.dtype.itemsize, max(stop - start, 0)
        return np.fromfile(self.path, self.dtype, rows * width, offset=position).reshape(
            rows, *self.shape[1:]
        )

    @cached_property
    def mapped(self) -> np.ndarray:
        # Copy-on-write, so that kernels see the same type as for an array in memory.
        whole = np.memmap(self.path, np.uint8, "c")
        return np.ndarray(self.shape, self.dtype, whole, self.offset)


def open_npz(path: Path) -> dict[str, StoredArray]:
    try:
        with open(path, "rb") as file, zipfile.ZipFile(file) as archive:
            arrays = {}
            for entry in archive.infolist():
                file.seek(entry.header_offset)
                file.seek(sum(_LOCAL_HEADER.unpack(file.read(_LOCAL_HEADER.size))), 1)
                npy.read_magic(file)
                shape, _, dtype = npy.read_array_header_1_0(file)
                if dtype.hasobject:
                    raise ValueError("it holds pickled objects")
                arrays[entry.filename.removesuffix(".npy")] = StoredArray(path, file.tell(), dtype, shape)
        version = int(arrays.pop("kindof_format").mapped)
    except FileNotFoundError:
        raise InputError(f"{path} does not exist; run the study first") from None
    except (zipfile.BadZipFile, ValueError, KeyError, struct.error) as error:
        if reason := why_skipped(path):
            raise TooSmall(reason) from None
        raise InputError(
            f"{path} is damaged or was not written by kindof ({error}); delete it and run the study again"
        ) from error
    check_version(path, version)
    return arrays


def load_npz(path: Path) -> dict[str, np.ndarray]:
    return {name: array.mapped for name, array in open_npz(path).items()}


def check_version(path: Path, version: int) -> None:
    if version > FORMAT_VERSION:
        raise InputError(
            f"{path} has format {version}, and this kindof reads up to {FORMAT_VERSION}; upgrade kindof"
        )
