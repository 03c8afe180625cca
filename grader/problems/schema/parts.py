"""Reading a template's part with the options of its own ask."""

from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal, cast

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    GetJsonSchemaHandler,
    PlainSerializer,
    PlainValidator,
    SerializationInfo,
    TypeAdapter,
    ValidationError,
    create_model,
)

from grader.errors import did_you_mean, fault_at
from grader.files.yaml_files import NestedFaults, explained
from grader.text.labels import MAX_PARTS
from grader.topics.catalogue import ASKS
from grader.topics.model.specs import PartSpec


def _known_ask(name: str) -> str:
    if name not in ASKS:
        raise ValueError(f"'{name}' is not a question type. {did_you_mean(name, ASKS)}")
    return name


class _Named(BaseModel):
    model_config = ConfigDict(defer_build=True)

    ask: Annotated[str, AfterValidator(_known_ask)]


def _part(value: Any) -> PartSpec:
    if isinstance(value, PartSpec):
        return value
    keys = {"ask": value} if isinstance(value, str) else value
    ask = _Named.model_validate(keys).ask
    try:
        spec = ASKS[ask].spec.model_validate(keys)
    except ValidationError as error:
        misplaced = dict.fromkeys(_others(ask), f"does not apply to '{ask}'. Remove it")
        raise NestedFaults(explained(ASKS[ask].spec, error, misplaced)) from None
    choice, stated = ASKS[ask].choice, spec.stated_option
    if choice and stated and choice.outcome_named(stated) is None:
        why = f"'{stated}' is not known. {did_you_mean(stated, choice.outcomes)}"
        raise NestedFaults([fault_at(("answer",), "unknown-value", why)])
    return spec


def _others(ask: str) -> set[str]:
    """The options that only other asks take."""
    return {key for other in ASKS.values() for key in other.spec.model_fields} - {
        *ASKS[ask].spec.model_fields
    }


def _dumped(spec: PartSpec, info: SerializationInfo) -> dict[str, Any]:
    return spec.model_dump(mode=info.mode, exclude=cast(Any, info.exclude), exclude_unset=info.exclude_unset)


class _OptionsByAsk:
    """Puts each ask's own options into the JSON Schema."""

    @staticmethod
    def __get_pydantic_json_schema__(schema: Any, handler: GetJsonSchemaHandler) -> Any:
        models: list[Any] = [Literal[tuple(ASKS)]]
        for spec in dict.fromkeys(ask.spec for ask in ASKS.values()):
            names = tuple(name for name, ask in ASKS.items() if ask.spec is spec)
            ask: Any = (Literal[names], ...)
            models.append(create_model(spec.__name__, __base__=spec, ask=ask))
        return handler(TypeAdapter(reduce(or_, models)).core_schema)


Parts = Annotated[
    tuple[Annotated[PartSpec, PlainValidator(_part), PlainSerializer(_dumped), _OptionsByAsk], ...],
    Field(max_length=MAX_PARTS),
]
