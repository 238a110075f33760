"""`--schema` and `schema=`: the loop goes on until the answer fits."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from self_improve import CriticAgent, GeneratorAgent, ImproverAgent, InputError, LoopController
from tests.support import needs
from tests.support.cli import cli
from tests.support.model_server import ModelServer
from tests.support.scripted import scripted_model

PLANET = {
    "type": "object",
    "properties": {"name": {"type": "string"}, "moons": {"type": "array", "items": {"$ref": "#/$defs/moon"}}},
    "required": ["name", "moons"],
    "additionalProperties": False,
    "$defs": {"moon": {"type": "string", "minLength": 2}},
}
MARS = '{"name": "Mars", "moons": ["Phobos", "Deimos"]}'


def check(text, schema=PLANET):
    (result,) = CriticAgent(schema=schema).evaluate(text).checks
    return result


def test_each_step_towards_the_schema_is_kept_and_the_model_is_told_what_is_left():
    replies = ['{"planet": "Mars"}', '{"name": "Mars", "moons": 2}', f"Here you go:\n```json\n{MARS}\n```"]
    model = scripted_model(["Mars has two moons.", *replies])
    roles = {"generator": GeneratorAgent("api", model=model), "improver": ImproverAgent("api", model=model)}
    result = LoopController(schema=PLANET, **roles).run("Describe Mars")
    assert (result.final_response, result.stop_reason) == (MARS, "threshold")
    assert [attempt.accepted for attempt in result.attempts] == [True] * 4
    prompts = [request.prompt for request in model.provider.requests]
    assert '"minLength": 2' in prompts[0] and "not valid JSON" in prompts[1]
    assert "$.name is missing" in prompts[2] and "$.moons must be of type array, not 2" in prompts[3]


def test_the_flag_refines_gates_and_is_part_of_a_batchs_identity():
    needs.package("openai")
    Path("planet.json").write_text(json.dumps(PLANET))
    Path("rows.txt").write_text("Describe Mars\n")
    with ModelServer(lambda request: MARS if "is missing" in request.prompt else "{}") as server:
        flags = "--schema", "planet.json", "--fail-under", 8, "--mode", "api", "--critic", "rule"
        flags += "--base-url", server.url
        ran = cli("Describe Mars", *flags, "--quiet")
        assert (ran.code, ran.out.strip()) == (0, MARS)
        assert cli("batch", "rows.txt", *flags).code == 0
        Path("planet.json").write_text(json.dumps(PLANET | {"required": ["rings"]}))
        assert cli("batch", "rows.txt", *flags).code == 1


def test_with_no_model_a_file_is_checked_and_left_as_it_is():
    Path("planet.json").write_text(json.dumps(PLANET))
    draft = '{"name": "in order to recieve", "moons": ["x"]}\n'
    ran = cli("--draft", "-", "--schema", "planet.json", "--quiet", "--fail-under", 0, stdin=draft)
    assert (ran.code, ran.out) == (1, draft)
    assert "$.moons[0] must have a length" in cli("score", "-", "--schema", "planet.json", stdin=draft).screen


def test_credit_grows_with_the_demands_that_are_met():
    texts = ["Mars", "[]", '{"name": "Mars"}', '{"name": "Mars", "moons": ["Phobos", 2]}', MARS]
    shortfalls = [check(text).shortfall for text in texts]
    assert shortfalls == sorted(set(shortfalls), reverse=True) and shortfalls[-1] == 0


@pytest.mark.parametrize(
    "text", ["NaN", "1e999", "{'a': 1}", "[" * 500 + "]" * 500, "1 2"], ids=lambda t: t[:9]
)
def test_only_strict_json_passes(text):
    assert "not valid JSON" in check(text, {}).reason


@pytest.mark.parametrize(
    ("schema", "message"),
    [
        ("nowhere.json", "nowhere.json"),
        (7, "a dict or the path"),
        ({"type": "text"}, "#/type must be one or more of"),
        ({"properties": {"a": {"required": True}}}, "#/properties/a/required must be a list"),
        ({"items": [{}]}, "#/items must be an object"),
        ({"pattern": "("}, "regular expression"),
        ({"multipleOf": 0}, "above 0"),
        ({"$ref": "other.json#/a"}, "must be a place"),
        ({"$ref": "#/$defs/gone"}, "leads nowhere"),
        ({"$ref": "#"}, "without end"),
        ({"unevaluatedProperties": False}, "not supported"),
        ({"const": {1, 2}}, "cannot be used"),
    ],
    ids=str,
)
def test_a_schema_that_cannot_be_kept_is_refused(schema, message):
    with pytest.raises(InputError, match=message):
        check("{}", schema)


def test_a_schema_beside_a_critic_of_ones_own_is_not_ignored():
    with pytest.raises(InputError, match="CriticAgent"):
        LoopController(schema=PLANET, critic=CriticAgent())


NAMES = st.sampled_from(["a", "b", "ab"])
VALUES = st.recursive(
    st.sampled_from([None, True, False, 0, 1, 1.0, 2.5, 4, "", "a", "ab"]),
    lambda parts: st.lists(parts, max_size=3) | st.dictionaries(NAMES, parts, max_size=3),
    max_leaves=6,
)
BOUNDS = """minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength
    minItems maxItems minProperties maxProperties"""


def keyword(names, values):
    return st.dictionaries(st.sampled_from(names.split()), values, min_size=1, max_size=3)


SCHEMAS = st.recursive(
    keyword(BOUNDS, st.integers(1, 2))
    | keyword(
        "type", st.sampled_from(["integer", "number", "boolean", "array", "object", ["string", "null"]])
    )
    | keyword("const", VALUES)
    | keyword("enum", st.lists(VALUES, max_size=3))
    | keyword("required", st.lists(NAMES))
    | st.sampled_from([{"pattern": "^a$"}, {"uniqueItems": True}, {"dependentRequired": {"a": ["b"]}}]),
    lambda parts: (
        keyword("items contains additionalProperties propertyNames not if then else", parts | st.booleans())
        | keyword("allOf anyOf oneOf prefixItems", st.lists(parts, min_size=1, max_size=2))
        | keyword("properties patternProperties", st.dictionaries(NAMES, parts))
        | st.builds(dict.__or__, parts, parts)
    ),
    max_leaves=5,
)


def test_the_verdict_agrees_with_an_independent_validator():
    reference = needs.package("jsonschema").Draft202012Validator

    @settings(derandomize=True, deadline=None, max_examples=150)
    @given(SCHEMAS, st.lists(VALUES, min_size=4, max_size=4))
    def agrees(schema, values):
        for value in values:
            assert check(json.dumps(value), schema).passed == reference(schema).is_valid(value)

    agrees()
