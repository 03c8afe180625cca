"""What a column holds, told from its header."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache

from grader.errors import InputError, did_you_mean
from grader.files.tables import Row

ROLES = ("student", "id", "login", "email", "name", "first", "last", "section", "code", "version", "time")
IGNORE = "ignore"

# Whole headers, without spaces, accents or punctuation.
_EXACT = {
    "student": "student students pupil",
    "id": (
        "id studentid studentnumber studentno idnumber sisuserid sisid orgdefinedid userid sid idnummer "
        "matrikelnummer matricule numerodidentification numerodeid matricola studentnummer"
    ),
    "login": "login loginid username user sisloginid netid",
    "lms": "lmsid canvasid",
    "email": "email emailaddress mail emailadresse adressedecourriel direcciondecorreo",
    "name": "name names fullname studentname displayname nom nombre nome naam namn navn nimi",
    "first": (
        "firstname firstnames first givenname givennames forename forenames vorname prenom prenoms nombres "
        "voornaam fornamn fornavn etunimi imie jmeno"
    ),
    "last": (
        "lastname last surname surnames familyname nachname familienname nomdefamille apellido apellidos "
        "primerapellido segundoapellido apellidopaterno apellidomaterno cognome sobrenome apelido achternaam "
        "efternamn etternavn efternavn sukunimi nazwisko prijmeni"
    ),
    "section": "section sections group groups gruppe gruppen groupe groupes grupo grupos",
    "code": "code variant variantcode sheetcode",
    "version": "version",
    "time": (
        "timestamp completiontime completed submitted submittedat submissiontime time date "
        "datetime when zeitstempel beendet horodateur termine marcatemporal finalizado"
    ),
    IGNORE: "sectionid sectionsisid",
    "part": "part question item label",
    "answer": "answer response typed",
}
_ROLE_OF = {header: role for role, headers in _EXACT.items() for header in headers.split()}
# Questions on a form, such as "What is your student ID?".
_PHRASES = {
    "email": r"\be ?mail\b",
    "code": r"\b(variant|sheet|worksheet|your) code\b|\bcode (on|from|at|printed)\b",
    "version": r"\bversion\b(?! \d)",
    "login": r"\b(user ?name|login|net ?id)\b",
    "id": r"\b(student|university|matriculation|your) (id|number)\b|\bid number\b",
    "first": r"\b(first|given) name\b",
    "last": r"(?<!first and )\b(last|family) name\b|\bsurname\b",
    "name": r"\b(your|full|student|and last) name\b",
}
# What some cell must have, if a column with such a phrase is not one of marks.
_CONTENTS = {
    "email": re.compile("@"),
    **dict.fromkeys(("id", "login"), re.compile(r"^(?!\d{1,3}[.,]\d\d?$|(?:EX|N/A)$)")),
    **dict.fromkeys(("name", "first", "last"), re.compile(r"^(?!(?:EX|N/A)$).*[^\W\d_]")),
}
SAMPLE = 200  # rows
_LABEL = re.compile(
    r"""(?: (?:q|question|problem|part|answer|exercise|\#) [\s.:_]* )?
    0? ([1-9]\d?)
    (?: [.\-_]? ([a-z]) (?![a-z0-9'’])               # 1a
      | [\s.,\-_]* (?:part\s*)? [(\[] ([a-z]) [)\]]  # 1 (a)
      | [\s.,\-_]* part \s* ([a-z]) \b               # 1, part a
      | [\s.\-_]+ ([a-z]) (?=$|[.):])                # 1 a.
    )""",
    re.VERBOSE,
)
# What a gradebook puts after the title of an assignment.
_GRADE_ITEM = re.compile(r" \((\d+|Real|Percentage|Letter|Feedback)\)$| \[Total Pts| Points Grade")
_ABOUT_A_QUESTION = re.compile(r"\[(score|feedback)\]$|^(points|feedback) - ")


def fold(text: str) -> str:
    """Lower case, without accents, and with punctuation as spaces."""
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


@lru_cache(maxsize=4096)
def part_label(header: str) -> str | None:
    """Reads 1a from "1a", "1(a)" or "Q1a. Find the slope"."""
    found = _LABEL.match(unicodedata.normalize("NFKC", header).strip().lower())
    return found[1] + found[found.lastindex or 0] if found else None


@lru_cache(maxsize=4096)
def role(header: str) -> str | None:
    """One of ROLES, "part", "answer", IGNORE, or a part's label."""
    if _ABOUT_A_QUESTION.search(header.lower()):
        return IGNORE
    words = fold(header)
    exact = part_label(header) or _exact_role(header)
    if exact or len(words) > 80 or _GRADE_ITEM.search(header):
        return exact
    return next((name for name, phrase in _PHRASES.items() if re.search(phrase, words)), None)


def _exact_role(header: str) -> str | None:
    return _ROLE_OF.get(fold(header).replace(" ", ""))


def identifies(header: str) -> bool:
    """Whether the header alone makes it certain that the column says who a student is."""
    return _exact_role(header) in (*_CONTENTS, "student", "lms", "section")


def roles(headers: Sequence[str], mapping: Mapping[str, str], rows: Sequence[Row] = ()) -> list[str | None]:
    """`mapping` is the instructor's own word on some headers. A role told from a mere phrase must fit the `rows`."""
    mapped = {
        fold(header): part_label(meaning) or meaning.strip().lower() for header, meaning in mapping.items()
    }
    for header, meaning in mapped.items():
        if meaning not in (*ROLES, "part", "answer", IGNORE) and not part_label(meaning):
            advice = did_you_mean(meaning, (*ROLES, "part", "answer", IGNORE))
            raise InputError.of(
                "unknown-value",
                f"Column '{header}' cannot hold '{meaning}', which is not a part such as 1a. {advice}",
            )
    found = [mapped.get(fold(header)) or role(header) for header in headers]
    for column, header in enumerate(headers):
        if found[column] in _CONTENTS and fold(header) not in mapped and not _exact_role(header):
            cells = [row[column] for row in rows[:SAMPLE] if row[column].strip("-")]
            if cells and not any(map(_CONTENTS[str(found[column])].search, cells)):
                found[column] = None
    has_names = bool({"name", "first", "last"} & set(found))
    has_identifiers = bool({"id", "login", "email"} & set(found))
    if "student" in found and has_identifiers and not has_names:  # Canvas heads its names "Student"
        column = found.index("student")
        cells = [row[column] for row in rows[:SAMPLE]]
        are_ids = any(cells) and all(re.fullmatch(r"(\S*\d\S*)?", cell) for cell in cells)
        found[column] = "id" if are_ids and "id" not in found else "name"
    folded = [fold(header) for header in headers]
    if "id" in folded and "id" not in mapped:
        if "completion time" in folded:  # Microsoft Forms numbers its responses
            found[folded.index("id")] = IGNORE
        elif {"sis login id", "sis user id", "sis id", "section id"} & set(folded):  # Canvas's own number
            found[folded.index("id")] = "lms"
    return ["id" if name == "student" else name for name in found]
