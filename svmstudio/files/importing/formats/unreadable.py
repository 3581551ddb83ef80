"""Formats that are recognised but not read. Each is refused by its name, with the way out."""

import bz2
import lzma
import zlib
from contextlib import suppress

from svmstudio.common.errors import Refusal

PICKLE = (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05")
R_DATA = (b"RDX2\n", b"RDX3\n", b"RDA2\n", b"RDA3\n", b"X\n\0\0\0")
GZIP, BZIP2, XZ = b"\x1f\x8b", b"BZh", b"\xfd7zXZ"
AS_CSV = "Export the data from there as CSV."
REASONS = {
    (b"%PDF",): "It is a PDF. Only exported PNG and SVG images carry their scene.",
    (b"\xff\xd8\xff", b"GIF8"): "It is a picture. Only exported PNG and SVG images carry their scene.",
    PICKLE: "It is a pickle, which could run code. Save it as CSV.",
    R_DATA: 'It is an R data file. Open it in R, and save the table with write.csv(table, "data.csv").',
    (b"Octave-1-",): "It is in Octave's binary format. Save it with: save('-v7', 'data.mat', 'X', 'y').",
    (b"$FL2", b"$FL3"): f"It is an SPSS file. {AS_CSV}",
    (b"<stata_dta>",): f"It is a Stata file. {AS_CSV}",
    (bytes(12) + b"\xc2\xea\x81\x60",): f"It is a SAS file. {AS_CSV}",
    (b"SQLite format",): f"It is an SQLite database. {AS_CSV}",
    (b"PAR1", b"\x89HDF", b"ARROW1"): "Parquet, Feather and HDF5 are not read. Save the data as CSV.",
    (b"<!DOCTYPE", b"<!doctype", b"<html"): "It is a web page. Download the raw file instead.",
    (b"version https://git-lfs",): "It is only a Git LFS pointer. Download the raw file instead.",
}


def refuse_known(data: bytes) -> None:
    """Look inside a compressed file too, since unpacking one of R's would lead nowhere."""
    packed = data.startswith((GZIP, XZ, b"7z\xbc\xaf")) or (data.startswith(BZIP2) and data[4:7] == b"1AY")
    start = _unpacked_start(data) if packed else data
    for signatures, reason in REASONS.items():
        if start.startswith(signatures):
            raise Refusal(reason)
    if packed:
        raise Refusal("It is compressed. Unpack it first.")


def _unpacked_start(data: bytes) -> bytes:
    with suppress(zlib.error, lzma.LZMAError, OSError):
        if data.startswith(GZIP):
            return zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(data, 32)
        return (bz2.BZ2Decompressor() if data.startswith(BZIP2) else lzma.LZMADecompressor()).decompress(
            data, 32
        )
    return b""
