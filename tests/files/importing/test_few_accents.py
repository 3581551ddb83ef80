"""A table's few letters decide its encoding, however many numbers surround them."""

import numpy as np
import pytest


@pytest.mark.parametrize("rows", [8, 300])
@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", "edad,tamaño,clase,a,b"),
        ("cp1252", "x,y,ville,Genève,Lyon"),
        ("cp1252", "Größe,Gewicht,Art,a,b"),
        ("cp1252", "x,y,comprou,não,sim"),
        ("cp1252", "area m²,price £,sold,no,yes"),
        ("cp1252", "età,peso,tipo,a,b"),
        ("cp1252", "année,poids,espèce,a,b"),
        ("cp1250", "wiek,długość,klasa,a,b"),
        ("cp1251", "x,y,class,да,нет"),
        ("shift_jis", "x,y,class,女性,男性"),
        ("utf-16", "あい‰,y,class,女性,男性"),
    ],
)
def test_names_come_out_right(load, encoding, names, rows):
    x, y, label, *classes = names.split(",")
    numbers = np.random.default_rng(0).random((rows, 2))
    body = "".join(f"{a:.3f},{b:.3f},{classes[i % 2]}\r\n" for i, (a, b) in enumerate(numbers))
    scene = load(f"{x},{y},{label}\r\n{body}".encode(encoding)).scene
    assert (scene.axis_names, set(scene.class_names)) == ((x, y), set(classes))
