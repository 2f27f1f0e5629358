"""Tools that send something to the chat. None takes a recipient: it goes to the chat that the turn belongs to."""

from office.toolkit.tool import Result, ToolError, tool


@tool()
def message(content: str) -> Result:
    """Tell the user something now, in the middle of long work. Your final reply is sent without this."""
    if not content.strip():
        raise ToolError("content is empty. Write what the user should read.")
    return Result("Sent. Do not repeat it in your reply.", deeds=("sent",), say=content)
