"""Puts off importing a library until something in it is used."""

import importlib
import sys
from types import ModuleType
from typing import Any


class DeferredModule(ModuleType):
    """importlib's LazyLoader will not do: an `import` statement already wakes it."""

    def __getattr__(self, name: str) -> Any:
        if name == "__file__":  # Asked of every module by `inspect`.
            raise AttributeError(name)
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(importlib.import_module(self.__name__), name)


def defer(*names: str) -> None:
    """This changes the whole process, so it is not for one that runs the user's code."""
    for name in names:
        sys.modules.setdefault(name, DeferredModule(name))
