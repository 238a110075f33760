"""Build the JSON Schema of the reply that a model is asked for."""

from utils.providers.base import Json


def object_of(**properties: Json) -> Json:
    return {
        "type": "object",
        "properties": properties,
        "required": [*properties],
        "additionalProperties": False,
    }


def text_of(most_characters: int) -> Json:
    return {"type": "string", "maxLength": most_characters}


def choice_of(*words: str) -> Json:
    return {"type": "string", "enum": [*words]}


def list_of(item: Json, most: int) -> Json:
    return {"type": "array", "maxItems": most, "items": item}
