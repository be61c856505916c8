"""Tiled's XML files, rewritten in the shape of its JSON ones so that one reader serves both."""

from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from xolemas_core.levels.level_file_table import LevelFileTable, parse_json
from xolemas_core.model import InputError

_DEEPEST = 100
_MOST_ELEMENTS = 2_000_000
_LAYERS = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_SWITCHES = "ellipse", "capsule", "point"


class _Builder:
    """Builds a tree that is neither too deep nor too large, from XML that defines no entities."""

    def __init__(self, source: str) -> None:
        self._source, self._tree = source, TreeBuilder()
        self._depth = 0

    def parse(self, text: str) -> Element:
        if text.count("<") - text.count("</") > _MOST_ELEMENTS:
            raise InputError(
                f"{self._source}: has over {_MOST_ELEMENTS:,} XML elements; save its layers as CSV"
            )
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.EntityDeclHandler = self._tree.data, self._refuse_entity
        parser.buffer_text = True
        try:
            parser.Parse(text.strip(), True)
        except expat.ExpatError as error:
            raise InputError(f"{self._source}: is not valid XML: {error}") from error
        return self._tree.close()

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise InputError(f"{self._source}: is nested too deeply to be a level")
        self._tree.start(tag, attributes)

    def _end(self, tag: str) -> None:
        self._depth -= 1
        self._tree.end(tag)

    def _refuse_entity(self, *_: object) -> None:
        raise InputError(f"{self._source}: defines XML entities, which no Tiled map does")


def parse_xml(text: str, source: str) -> LevelFileTable:
    """Parse Tiled's XML into the form of its JSON. The "type" is the outermost element."""
    root = _Builder(source).parse(text)
    return LevelFileTable(_table(root) | {"type": root.tag}, source)


def _table(element: Element) -> dict[str, Any]:
    table: dict[str, Any] = dict(element.attrib)
    listed: dict[str, list[dict[str, Any]]] = {}
    for child in element:
        if element.tag == "template" or (element.tag, child.tag) == ("tile", "objectgroup"):
            table[child.tag] = _table(child)
        elif child.tag in _LAYERS:
            listed.setdefault("layers", []).append(_table(child) | {"type": _LAYERS[child.tag]})
        elif child.tag in ("tileset", "tile", "object"):
            listed.setdefault(f"{child.tag}s", []).append(_table(child))
        elif child.tag == "properties":
            listed["properties"] = [item.attrib | {"value": _value(item)} for item in child]
        elif child.tag == "image":
            table |= _image(child)
        elif child.tag == "animation":
            listed["animation"] = [dict(frame.attrib) for frame in child]
        elif child.tag == "data":
            listed["chunks"] = [
                chunk.attrib | {"data": _data(chunk, child)} for chunk in child.findall("chunk")
            ]
            table |= child.attrib | {"data": _data(child, child)}
        elif child.tag in ("polygon", "polyline"):
            pairs = (pair.split(",") for pair in child.get("points", "").split())
            listed[child.tag] = [dict(zip("xy", pair, strict=False)) for pair in pairs]
        elif child.tag == "text":
            table["text"] = child.attrib | {"text": child.text or ""}
        else:
            table[child.tag] = child.tag in _SWITCHES or dict(child.attrib)
    return table | listed


def _value(item: Element) -> object:
    """The value of a custom property. That of a class is a table of its members."""
    if item.get("type") == "list":
        return [part.attrib | {"value": _value(part)} for part in item.findall("item")]
    if item.get("type") == "class" or item.find("properties") is not None:
        return {member.get("name", ""): _value(member) for member in item.findall("properties/*")}
    return item.get("value", item.text)


def _image(image: Element) -> dict[str, str]:
    colour = image.get("trans")
    found = {
        "image": image.get("source"),
        "imagewidth": image.get("width"),
        "imageheight": image.get("height"),
        "transparentcolor": colour and f"#{colour.removeprefix('#')}",
    }
    return {key: value for key, value in found.items() if value}


def _data(holder: Element, data: Element) -> str | list[str]:
    return (
        holder.text or ""
        if data.get("encoding")
        else [tile.get("gid", "0") for tile in holder.findall("tile")]
    )


def parse_xml_or_json(text: str, source: str) -> LevelFileTable:
    """Parse a file that may be in either of Tiled's formats."""
    return (parse_xml if text.lstrip().startswith("<") else parse_json)(text, source)
