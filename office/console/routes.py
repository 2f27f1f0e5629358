"""Turns a function from one typed argument to a JSON value into a route behind the token."""

from collections.abc import Callable
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from office.core.errors import OfficeError
from office.daemon import Office
from office.web.server import HttpError, Request, Response, json_response

T = TypeVar("T")

Number = Annotated[int, Meta(ge=0, le=1 << 53)]
Text = Annotated[str, Meta(max_length=2000)]


class Nothing(Struct):
    pass


class Numbered(Struct):
    id: Number


def route(office: Office, method: str, name: str, shape: type[T], answer: Callable[[T], object]) -> None:
    """The argument is a GET's query or a POST's body. People's words go in a POST: proxies log addresses."""

    def handle(request: Request) -> Response:
        try:
            given = msgspec.convert(request.query, shape, strict=False) if method == "GET" else request.json(shape)
            result = answer(given)
        except (msgspec.ValidationError, OfficeError) as error:
            raise HttpError(400, str(error)) from None
        return result if isinstance(result, Response) else json_response(result)

    office.api(method, f"/api/console/{name}", handle)
