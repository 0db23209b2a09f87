"""The guest's page and its files. They are the same for every room, and hold no secret."""

from functools import cache

from tornado.web import HTTPError, RequestHandler

from ..frontend import JS, stylesheet

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


@cache
def _files() -> dict[str, tuple[str, str]]:
    files = {
        f"js/{path.relative_to(JS).as_posix()}": ("text/javascript", path.read_text("utf-8"))
        for path in JS.rglob("*.js")
    }
    page = (JS / "guest.html").read_text("utf-8")
    return {**files, "": ("text/html", page), "style.css": ("text/css", stylesheet())}


class Page(RequestHandler):
    def get(self, name: str) -> None:
        if name not in _files():
            raise HTTPError(404)
        kind, text = _files()[name]
        self.set_header("Content-Type", f"{kind}; charset=utf-8")
        self.set_header("Content-Security-Policy", _POLICY)
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Cache-Control", "no-cache")
        self.finish(text)
