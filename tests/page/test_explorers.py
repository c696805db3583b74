import json
import re

from playwright.sync_api import expect

HOSTILE = "<img src=x onerror=alert(1)>"


def test_the_explorers_work_without_the_internet(device):
    expect(device("/docs", width=1280).get_by_text("Roll on a table").first).to_be_visible()
    graphiql = device("/graphql", width=1280)
    result = graphiql.locator(".result-window")

    def run(operation):
        graphiql.locator(".graphiql-execute-button").click()
        graphiql.get_by_role("menuitem", name=operation).click()

    run("Roll")
    expect(result).to_contain_text("Stream")
    run("Begin")
    expect(result).to_contain_text("token")
    session = re.search(r"[0-9a-f]{32}", result.inner_text())[0]
    variables = graphiql.locator(".graphiql-editor-tool .CodeMirror").first
    variables.evaluate("(editor, text) => editor.CodeMirror.setValue(text)", json.dumps({"id": session}))
    run("Watch")
    expect(result).to_contain_text("created")
