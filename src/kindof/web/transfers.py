"""Files that leave or enter by the browser. Each is made by the function that the command line calls."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from kindof.errors import KindofError
from kindof.review import Change, Desk, apply, export_sheet, import_sheet
from kindof.review.changes import HEADER, Revision
from kindof.tables import write_table
from kindof.tables.text import extension
from kindof.web.background import Background
from kindof.web.endpoints import json_response
from kindof.web.guard import read_body

MAX_MEGABYTES = 50


def transfer_routes(desk: Desk, checking: Background) -> list[Route]:
    source = Path(desk.source or "starter").resolve()
    stem, dot, extensions = source.name.partition(".")

    def taxonomy(_: Request) -> Response:
        if desk.source is None:
            raise HTTPException(404, "the starter taxonomy has no file; download the list of changes")
        # A WordNet folder cannot be edited, so it comes back as WN-LMF.
        name = f"{stem}-reviewed.xml" if source.is_dir() else f"{stem}-reviewed{dot}{extensions}"
        return _download(name, lambda out: apply(source, desk.journal.path, out))

    def changes(_: Request) -> Response:
        rows = map(Change.row, Revision(desk.catalogue, desk.journal.read()).changes())
        return _download(f"{stem}-changes.csv", lambda out: write_table(out, HEADER, rows))

    def sheet(_: Request) -> Response:
        checking.finish()
        return _download(f"{stem}-review.xlsx", lambda out: export_sheet(desk, out))

    async def upload(request: Request) -> Response:
        data = await read_body(request, MAX_MEGABYTES)
        name = request.query_params.get("name", "sheet.xlsx")
        with TemporaryDirectory() as folder:
            path = Path(folder, "sheet.csv" if extension(name) == ".csv" else "sheet")
            path.write_bytes(data)
            try:
                graph, decisions = desk.catalogue.taxonomy, desk.journal.path
                return json_response(await run_in_threadpool(import_sheet, path, graph, decisions))
            except KindofError as error:
                raise KindofError(str(error).replace(str(path), name)) from error

    downloads = [Route(f"/download/{make.__name__}", make) for make in (taxonomy, changes, sheet)]
    return [*downloads, Route("/upload/sheet", upload, methods=["POST"])]


def _download(name: str, write: Callable[[Path], object]) -> Response:
    with TemporaryDirectory() as folder:
        write(out := Path(folder, name))
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
        return Response(out.read_bytes(), headers=headers, media_type="application/octet-stream")
