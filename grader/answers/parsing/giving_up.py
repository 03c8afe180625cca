"""Recognises the ways of saying "I have no answer"."""

import re

from grader.answers.parsing.tidying import tidy
from grader.answers.readings import GaveUp

_LONGEST = 60
_NO_ANSWER = re.compile(
    r"""(?: sorry ,? [ ] )?
    (?: idk | idek | dunno | skip(?:ped)? | pass | blank | unsure | help
      | (?: i [ ] )? (?: do(?:n'?t|[ ]not) [ ] (?:know|understand|remember) | forgot | give[ ]up )
        (?: [ ] (?: how (?:[ ]to[ ]do[ ](?:this|it))? | this | the[ ]answer ) )?
      | (?: i'?m [ ] | i[ ]am[ ] )? not[ ]sure
      | (?: i[ ]have[ ] )? no [ ] (?:idea|clue|answer)
      | ran[ ]out[ ]of[ ]time
      | \?
    ) (?: ,? [ ] (?:sorry|lol) )? [ .!?:(]*""",
    re.VERBOSE,
)
_NOT_APPLICABLE = re.compile(r"(?:n ?[/.]? ?a|not applicable|-+)[ .!]*")


def giving_up(typed: str) -> GaveUp | None:
    if len(typed) > _LONGEST:
        return None
    text = tidy(typed)
    if _NO_ANSWER.fullmatch(text):
        return GaveUp()
    return GaveUp(may_refuse=True) if _NOT_APPLICABLE.fullmatch(text) else None
