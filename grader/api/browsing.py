"""`list`: what the bank holds."""

from dataclasses import dataclass

from grader.problems.bank import bank_names, locate, read_template
from grader.resources import BANK


@dataclass(frozen=True)
class BankEntry:
    name: str
    title: str
    given: tuple[str, ...]
    asks: tuple[str, ...]


def list_problems() -> list[BankEntry]:
    entries = []
    for name in bank_names():
        template, _ = read_template(locate(name, BANK))
        asks = tuple(dict.fromkeys(part.ask for part in template.parts))
        entries.append(BankEntry(name, template.title, template.shown, asks))
    return entries
