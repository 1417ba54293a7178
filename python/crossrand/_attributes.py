"""What a subclass or its user has added to an object, for copies and pickles to keep."""

from collections.abc import Collection, Mapping
from types import MemberDescriptorType
from typing import Any


def added_attributes(instance: object, own: Collection[str]) -> dict[str, Any]:
    """Those in its `__dict__` and its slots, but for the names in `own`."""
    slots = {
        name: getattr(instance, name)
        for base in type(instance).__mro__
        for name, member in vars(base).items()
        if isinstance(member, MemberDescriptorType) and hasattr(instance, name)
    }
    return {name: value for name, value in (vars(instance) | slots).items() if name not in own}


def set_attributes(instance: object, attributes: Mapping[str, Any]) -> None:
    """Past any `__setattr__` of a subclass, as pickle does."""
    for name, value in attributes.items():
        object.__setattr__(instance, name, value)
