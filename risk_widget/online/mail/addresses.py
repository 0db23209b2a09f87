"""Email addresses, as people type and paste them."""

import re
from collections.abc import Iterable
from email import policy
from email.errors import HeaderParseError
from email.headerregistry import Address
from email.utils import quote
from typing import cast

from email_validator import SPECIAL_USE_DOMAIN_NAMES, EmailNotValidError, validate_email

from ...inputs import one_line, shown
from ..tickets import Invitee

_MOST_CHARACTERS = 2000
_QUOTED = r'"(?:\\.|[^"\\\r\n])*"'
_ENTRY = re.compile(rf"(?:{_QUOTED}|[^,;\r\n])+")
_BARE_NAME = re.compile(rf"(?!{_QUOTED} ?<|=\?)([^<>]+?) ?<([^<>]+)>")
_MAILTO = re.compile(r"(^|(?<=<))mailto:", re.I)
_EXAMPLES = "an address like ann@example.org or Ann <ann@example.org>"


def _with_quotes(entry: str) -> str:
    """Mail programs show names without the quotes that a period or an @ needs in a header."""
    if not (match := _BARE_NAME.fullmatch(entry)):
        return entry
    name, address = match.groups()
    if name.strip("'").lower() == address.lower():
        return address
    is_two_addresses = re.search(r"\S@\S", name)
    return entry if is_two_addresses else f'"{quote(name)}" <{address}>'


def _parsed(entry: str) -> Address:
    try:
        header = policy.default.header_factory("to", _with_quotes(_MAILTO.sub("", entry)))
        (found,) = header.addresses
        if not header.defects and found.domain:
            return cast(Address, found)
    except (ValueError, IndexError, AttributeError, HeaderParseError):  # the parser raises them all
        pass
    advice = "" if "@" in entry else ". A name with a comma goes in quotes"
    raise ValueError(f"{shown(entry)} is not {_EXAMPLES}{advice}")


def _ascii_domain(found: Address) -> str:
    # The validator refuses names like localhost and school.local, which a relay nearby may know.
    is_special = found.domain.lower().rpartition(".")[2] in SPECIAL_USE_DOMAIN_NAMES
    if is_special and found.addr_spec.isascii():
        return found.domain
    try:
        return validate_email(
            found.addr_spec,
            allow_smtputf8=False,
            allow_quoted_local=True,
            allow_domain_literal=True,
            check_deliverability=False,
            globally_deliverable=False,
        ).ascii_domain
    except EmailNotValidError as error:
        raise ValueError(f"{shown(found.addr_spec)} is not {_EXAMPLES}. {error}") from None


def mailbox(entry: str) -> Address:
    """One address as it travels, with its domain in ASCII."""
    found = _parsed(one_line(entry))
    return _named(one_line(found.display_name), found.username, _ascii_domain(found))


def _named(name: str, username: str, domain: str) -> Address:
    """A header would decode a name that looks like an encoded word, so that one is left out."""
    return Address("" if "=?" in name else name, username, domain)


def recipient(guest: Invitee) -> Address:
    address = guest.address  # an earlier release kept some that the validator refuses
    found = Address(addr_spec=address) if address.isascii() else mailbox(address)
    return _named(guest.name, found.username, found.domain)


def invitees(addresses: str | Iterable[str]) -> list[Invitee]:
    """From a list, or from text with commas, semicolons or line ends between the addresses."""
    parts = [addresses] if isinstance(addresses, str) else addresses
    if not isinstance(parts, list | tuple) or not all(isinstance(part, str) for part in parts):
        raise ValueError(f"addresses must be a list of email addresses, not {shown(addresses)}")
    if len(text := "\n".join(parts)) > _MOST_CHARACTERS:
        raise ValueError(f"The addresses are longer than {_MOST_CHARACTERS:,} characters")
    guests: dict[tuple[str, str], Invitee] = {}
    for found in map(_parsed, filter(None, map(one_line, _ENTRY.findall(text)))):
        if (key := (found.username.lower(), _ascii_domain(found).lower())) in guests:
            raise ValueError(f"{found.addr_spec} is there twice")
        guests[key] = Invitee(one_line(found.display_name) or found.username, found.addr_spec)
    return list(guests.values())
