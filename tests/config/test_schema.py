from canary.config.cases import CasesConfig
from canary.config.gate import Accepted, GateConfig, Price
from canary.config.reviewer import ReviewerConfig
from canary.config.schema import schema_text
from tests.support.repo import PROJECT


def test_the_committed_schema_is_current():
    renew = "Run: python -m canary.config.schema > canary.schema.json"
    assert (PROJECT / "canary.schema.json").read_text() == schema_text(), renew


def test_every_key_is_described_and_documented():
    page = (PROJECT / "docs" / "configuration.md").read_text()
    for table in (ReviewerConfig, CasesConfig, GateConfig, Accepted, Price):
        for key, field in table.model_json_schema()["properties"].items():
            assert field.get("description"), key
            assert f"`{key}`" in page, f"docs/configuration.md has no row for {key}"
