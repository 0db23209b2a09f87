"""The guest's page and its files. They are the same for every room, and hold no secret."""

from tornado.web import HTTPError, RequestHandler

from ..frontend import build, guest_files

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_TYPES = {"": "text/html", "style.css": "text/css"}


class Page(RequestHandler):
    def get(self, name: str) -> None:
        if name not in guest_files():
            raise HTTPError(404)
        self.set_header("Content-Type", f"{_TYPES.get(name, 'text/javascript')}; charset=utf-8")
        self.set_header("Content-Security-Policy", _POLICY)
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Cache-Control", "no-cache")
        text = guest_files()[name]
        self.finish(text if name else text.replace("BUILD", build()))
