"""The base of every model that is stored. It is apart from the log so that rules may use it."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, StringConstraints

# No control character is ever stored, so whatever is read back is safe to print.
Text = Annotated[str, StringConstraints(pattern=r"^\P{Cc}*$")]


class Frozen(BaseModel):
    """An immutable model. It is strict, because lax pydantic takes `True` and `"4"` for numbers."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", defer_build=True)
