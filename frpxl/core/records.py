"""Typed records of inputs, so that an editor completes their fields and mypy catches a misspelt one.

A record is a view of anything that holds inputs by name. Its type parameter says what each field holds: numbers,
recorded steps, or cells that are still being prepared.
"""

import operator
from collections.abc import Callable
from typing import Any, Protocol, Self

from frpxl.core.arrays import Indices, Mask
from frpxl.core.quantities import Rule


class Named(Protocol):
    """The declaration of an input."""

    @property
    def name(self) -> str: ...


class Source[T](Protocol):
    """Anything that holds inputs by name."""

    def __getitem__(self, name: str, /) -> T: ...


class Record[T]:
    """A subclass declares each of its fields with `declared` or `part`."""

    def __init__(self, source: Source[T]) -> None:
        self.source = source

    @classmethod
    def declarations(cls) -> tuple[Any, ...]:
        """Of all of its inputs, in their order."""
        fields: dict[str, _Field] = {}
        for each in reversed(cls.__mro__):
            fields |= {name: field for name, field in vars(each).items() if isinstance(field, _Field)}
        return tuple(declaration for field in fields.values() for declaration in field.declarations)

    @classmethod
    def rule(cls, is_broken: Callable[[Self], Mask], reason: str) -> Rule:
        """It holds for any table that has the inputs that it names."""
        return Rule(lambda source: is_broken(cls(source)), reason)

    def take(self, rows: Indices | Mask) -> Self:
        """Of a record of arrays: these rows alone."""
        arrays: Source[Any] = self.source
        return type(self)(Computed(lambda name: arrays[name][rows]))

    def by_name(self) -> dict[str, T]:
        """For code that treats all inputs alike."""
        return {each.name: self.source[each.name] for each in self.declarations()}


class Computed[T]:
    """A source that works out an input only when a record asks for it."""

    def __init__(self, of_name: Callable[[str], T]) -> None:
        self._of_name = of_name

    def __getitem__(self, name: str) -> T:
        return self._of_name(name)


class _Field:
    """Read from the record's source at first use, and then kept."""

    def __init__(self, read: Callable[[Source[object]], object], declarations: tuple[Named, ...]) -> None:
        self._read = read
        self.declarations = declarations

    def __set_name__(self, _: type, attribute: str) -> None:
        self._attribute = attribute

    def __get__(self, record: Record[object] | None, _: type) -> object:
        if record is None:
            return self
        value = vars(record)[self._attribute] = self._read(record.source)
        return value


def declared(declaration: Named) -> Any:
    """A field that holds this input."""
    return _Field(operator.itemgetter(declaration.name), (declaration,))


def declared_by[**P](declare: Callable[P, Named]) -> Callable[P, Any]:
    """`declared`, taking the arguments of a kind of declaration."""
    return lambda *arguments, **options: declared(declare(*arguments, **options))


def part(record: type[Record[Any]]) -> Any:
    """A field that holds a record of several inputs."""
    return _Field(record, record.declarations())
