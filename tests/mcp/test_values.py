"""Arguments on their way to a server, and results on their way back."""

import pytest

from office.core.workspace import Workspace
from office.mcp.tools import read_result, read_tool
from office.models.schemas import portable_tools
from tests.fakes.mcp import listed


def either(*kinds):
    return {"anyOf": [{"type": kind} if isinstance(kind, str) else kind for kind in kinds]}


def form(op, **more):
    return {"type": "object", "properties": {"op": {"const": op}, **more}, "required": ["op", *more]}


def offered(shape):
    return portable_tools([{"name": "t", "parameters": {"properties": {"a": shape}}}])[0]["parameters"]["properties"][
        "a"
    ]


CHANGE = either(form("add", text={"type": "string"}), form("move", to={"type": "integer"}))


def test_every_alternative_of_a_choice_is_offered():
    properties = {
        "op": {"type": "string", "enum": ["add", "move"]},
        "text": {"type": "string"},
        "to": {"type": "integer"},
    }
    assert offered(CHANGE) == {"type": "object", "properties": properties, "required": ["op"]}
    assert portable_tools([{"name": "t", "parameters": CHANGE}])[0]["parameters"]["properties"] == properties
    assert offered(either("integer", "number", "null")) == {"type": "number"}
    assert offered(either("integer", {"const": "auto"})) == {
        "type": "string",
        "description": "Such as: auto. Write any integer as JSON.",
    }


@pytest.mark.parametrize(
    ("shape", "written", "sent"),
    [
        ({"type": ["integer", "null"]}, "5", 5),
        (either("string", "null"), 10115, "10115"),
        (either("string", "null"), "true", "true"),
        (either("string", "integer", "boolean"), "true", "true"),
        ({"type": ["string", "number"]}, "12345", "12345"),
        (either("integer", {"const": "auto"}), "5", 5),
        (either("number", {"type": "string", "pattern": "^[0-9.]+$"}), "19.90", "19.90"),
        (either("integer", {"type": "string", "pattern": "^[0-9]+%$"}), "50", 50),
        (either("integer", {"type": "string", "format": "date-time"}), "1792480000", 1792480000),
        (either("integer", {"type": "string", "pattern": "^[0-9]+$"}), "007", "007"),
        (either("string", "array"), "5", "5"),
        (CHANGE, '{"op": "move", "to": "2"}', {"op": "move", "to": 2}),
        ({"type": "array", "items": {}}, ["5", '"[1]"', "[1]", 2], ["5", "[1]", [1], 2]),
        ({"type": "array"}, ["5"], ["5"]),
        ({"type": "object"}, {"n": "5"}, {"n": "5"}),
        *(({}, text, text) for text in ("tea", '"green tea"', "94110", "null", "007", "1.10", "1234567890123456789")),
    ],
)
def test_an_argument_gets_a_type_that_the_server_declared(shape, written, sent):
    assert read_tool(listed("t", a=shape)).typed({"a": written}) == {"a": sent}


@pytest.mark.parametrize(
    ("said", "structured", "added"),
    [
        (["Found 1."], {"ids": ["A17"]}, ['{"ids": ["A17"]}']),
        (['{\n "a": 1, "b": 2}'], {"b": 2, "a": 1}, []),
        (["5"], {"result": 5}, []),
        (["5"], {"result": "5"}, []),
        (["a", '{"n": 1}'], {"result": ["a", {"n": 1}]}, []),
        (["Deleted"], {"success": True, "message": "Deleted"}, []),
        (["Chart"], {"image": "aGkh" * 300, "width": 800}, ['{"image": "[data left out]", "width": 800}']),
        (["word " * 20], {"body": "word " * 20, "id": 7}, ['{"body": "[as above]", "id": 7}']),
        ([], {"result": []}, ['{"result": []}']),
    ],
)
def test_structured_content_is_added_unless_the_text_holds_it(tmp_path, said, structured, added):
    result = {"content": [{"type": "text", "text": text} for text in said], "structuredContent": structured}
    assert read_result(result, Workspace(tmp_path), "t")[0] == "\n".join(said + added)


def test_embedded_resources_keep_their_names_and_types(tmp_path):
    blobs = {
        "file:///in/Invoice%2017.pdf": "application/octet-stream",
        "db://shop/orders?year=2027": "text/csv; charset=utf-8",
        "cam://snap/example.org": "image/png",
        "": "image/PNG",
        "file:///Budget.xlsx": "text/csv",
    }
    resources = [{"uri": "file:///alice.txt", "text": "owes 5"}]
    resources += [{"uri": uri, "mimeType": mime, "blob": "aGk="} for uri, mime in blobs.items()]
    content = [{"type": "resource", "resource": resource} for resource in resources]
    text, files = read_result({"content": content}, Workspace(tmp_path.resolve()), "t")
    assert text.startswith("[file:///alice.txt]\nowes 5\n[File saved as received/Invoice_17-")
    assert [file.name for file in files] == [
        "Invoice 17.pdf",
        "orders.csv",
        "example.org.png",
        "t.png",
        "Budget.xlsx.csv",
    ]
