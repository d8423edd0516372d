"""Workflows, and the reviewers that they make."""

import yaml

from tests.review.asking import build

FILE = ".github/workflows/review.yml"
KEY = "${{ secrets.REVIEW_KEY }}"
COMMENT = "- `src/pool.py:3`: `conn` may be None here, so this crashes."


def workflow_text(*steps, **top):
    job = {"runs-on": "ubuntu-latest", "steps": [{"uses": "actions/checkout@v5"}, *steps]}
    return yaml.safe_dump({"on": "pull_request", "jobs": {"review": job}, **top}, sort_keys=False)


def workflow(*steps, files=None, more="", **top):
    return build(f'workflow = "{FILE}"\n{more}', {FILE: workflow_text(*steps, **top), **(files or {})})


def claude(args="", prompt="Review ${{ github.repository }}#${{ github.event.pull_request.number }}.", **more):
    given = {"anthropic_api_key": KEY, "prompt": prompt, "claude_args": f"--model m-1 {args}", **more}
    return {"uses": "anthropics/claude-code-action@v1", "with": given}


def codex(**given):
    return {"uses": "openai/codex-action@v1", "with": {"openai-api-key": KEY, "model": "m-1", **given}}


def gemini(**given):
    return {
        "uses": "google-github-actions/run-gemini-cli@v0",
        "with": {"gemini_api_key": KEY, "gemini_model": "m-1", **given},
    }


def pr_agent(url, **env):
    usual = {"OPENAI_KEY": KEY, "GITHUB_TOKEN": "${{ secrets.GITHUB_TOKEN }}", "OPENAI.API_BASE": url}
    model = {"config.model": "openai/m-1", "config.custom_model_max_tokens": "32000"}
    return {"uses": "qodo-ai/pr-agent@main", "env": usual | model | env}


def lines(review):
    return [(finding.path, finding.start_line) for finding in review.findings]
