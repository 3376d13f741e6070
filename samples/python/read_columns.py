"""Prints the position of each entity, and its mesh, from the columns of a baked file.

    python3 read_columns.py build/libbake_c.so level.entities

It needs no generated code: the file says where each field lies.
"""

import sys
from collections.abc import Iterator
from ctypes import (CDLL, POINTER, Structure, byref, c_bool, c_char_p, c_float, c_int, c_uint32, c_uint64, c_void_p)
from itertools import count, takewhile
from typing import Any, Optional


class Type(Structure):
    pass


class Field(Structure):
    _fields_ = [("name", c_char_p), ("type", POINTER(Type)), ("offset", c_uint32), ("aliases", c_void_p)]


Type._fields_ = [("kind", c_int), ("size", c_uint32), ("align", c_uint32), ("is_buffer", c_bool), ("name", c_char_p),
                 ("aliases", c_void_p), ("fields", POINTER(Field)), ("field_count", c_uint32), ("defaults", c_void_p),
                 ("element", POINTER(Type)), ("values", c_void_p)]


class Archetype(Structure):
    _fields_ = [("first_entity", c_uint32), ("entity_count", c_uint32), ("stable_ids", POINTER(c_uint64)),
                ("column_count", c_uint32)]


class Column(Structure):
    _fields_ = [("section", c_void_p), ("type", POINTER(Type)), ("values", c_void_p), ("count", c_uint32),
                ("offsets", POINTER(c_uint32)), ("is_in_place", c_bool)]

    def address(self, row: int, name: bytes) -> int:
        described = self.type.contents
        field = next(field for field in described.fields[:described.field_count] if field.name == name)
        return int(self.values + row * described.size + field.offset)


bake = CDLL(sys.argv[1])
bake.bake_last_error.restype = bake.bake_text.restype = c_char_p
bake.bake_file_section.restype = POINTER(c_uint32)  # The index comes first in bake_section_info.
bake.bake_section_archetype.restype = POINTER(Archetype)


def check(status: int) -> None:
    if status != 0:
        sys.exit(f"error: {bake.bake_last_error().decode()}")


def listed(function: Any, owner: c_void_p) -> Iterator[Any]:
    return (item.contents for item in takewhile(bool, (function(owner, position) for position in count())))


def mesh_in(column: Optional[Column], row: int) -> str:
    name = c_uint64()
    if column:
        stored = c_uint64.from_address(column.address(row, b"mesh"))
        check(bake.bake_column_resolve(byref(column), stored, 0, byref(name)))
    return str(bake.bake_text(name).decode())


def print_section(section: c_void_p) -> None:
    for number, archetype in enumerate(listed(bake.bake_section_archetype, section)):
        columns = {}
        for position in range(archetype.column_count):
            column = Column()
            check(bake.bake_section_column(section, number, position, byref(column)))
            columns[column.type.contents.name] = column
        for row in range(archetype.entity_count if b"LocalToWorld" in columns else 0):
            matrix = (c_float * 16).from_address(columns[b"LocalToWorld"].address(row, b"value"))
            place = " ".join(f"{coordinate:g}" for coordinate in matrix[12:15])
            print(f"{archetype.stable_ids[row]:016x} at {place} {mesh_in(columns.get(b'RenderMesh'), row)}".strip())


def main() -> None:
    if bake.bake_abi_version() != 1:
        sys.exit("error: this script is for version 1 of the library")
    file, section = c_void_p(), c_void_p()
    check(bake.bake_file_open(sys.argv[2].encode(), None, byref(file)))
    for index in listed(bake.bake_file_section, file):
        check(bake.bake_section_load(file, index, byref(section)))
        print_section(section)
        bake.bake_section_free(section)
    bake.bake_file_free(file)


if __name__ == "__main__":
    main()
