"""Puts a scene inside a PNG or an SVG, and finds it there again."""

import base64
import re
import struct
import zlib

from svmstudio.common.errors import Refusal
from svmstudio.files.scene_file import MAX_SCENE_BYTES, decode_scene, encode_scene
from svmstudio.scene import Scene

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
PNG_HEADER_END = 33
# An iTXt chunk: the keyword, "compressed with zlib", no language and no translated keyword.
PNG_CHUNK_START = b"iTXtsvmstudio-scene\0\1\0\0\0"
SVG_START = re.compile(rb"(\xef\xbb\xbf)?\s*(<[?!][^<>]*>\s*)*<svg\b")
SVG_ELEMENT = b'<metadata><scene xmlns="urn:svmstudio:scene">%s</scene></metadata>\n'
# Editors that save the drawing again may give the element a prefix and more attributes.
SVG_SCENE = re.compile(rb"<(?:\w{1,40}:)?scene\b[^<>]*>([^<]*)<")


def is_image(data: bytes) -> bool:
    return data.startswith(PNG_SIGNATURE) or bool(SVG_START.match(data, 0, 4096))


def embed_scene(image: bytes, scene: Scene) -> bytes:
    """`image`, a PNG or an SVG, with `scene` added where viewers ignore it."""
    packed = zlib.compress(encode_scene(scene))
    if image.startswith(PNG_SIGNATURE):
        body = PNG_CHUNK_START + packed
        chunk = struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
        return image[:PNG_HEADER_END] + chunk + image[PNG_HEADER_END:]
    drawing, end, rest = image.rpartition(b"</svg>")
    if not end:
        raise Refusal("Only PNG and SVG images can carry a scene.")
    return drawing + SVG_ELEMENT % base64.b64encode(packed) + end + rest


def extract_scene(image: bytes, name: str = "This image") -> Scene:
    if image.startswith(PNG_SIGNATURE):
        packed = image.partition(PNG_CHUNK_START)[2]  # The zlib stream marks its own end.
    else:
        packed = found[1] if (found := SVG_SCENE.search(image)) else b""
    if not packed:
        raise Refusal(
            f"{name} holds no scene. Only images exported by svmstudio with their scene can be opened, "
            "and other programs may strip it when they save."
        )
    try:
        if not image.startswith(PNG_SIGNATURE):
            packed = base64.b64decode(packed)
        data = zlib.decompressobj().decompress(packed, MAX_SCENE_BYTES + 1)
    except (ValueError, zlib.error) as error:
        raise Refusal(f"The scene in {name} is damaged: {error}.") from None
    return decode_scene(data, f"The scene in {name}")
