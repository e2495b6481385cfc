"""The model players: one for each rules module, under the same name."""

import importlib
from importlib.util import find_spec
from typing import Any

from pybadge_solitaire.games.kinds import Kind
from pybadge_solitaire.grading.model import DefaultPlayer, Model


def model_for(kind: Kind) -> type[Model[Any]]:
    name = f"{__name__}.{kind.module}"
    if find_spec(name) is None:
        return DefaultPlayer
    model: type[Model[Any]] = importlib.import_module(name).Player
    return model
