"""Changing parameters that are named as `Operator.key`, as the command line and Python do."""

from collections.abc import Mapping

from foldlab.catalog import installed
from foldlab.catalog.parameters import LOCAL_SEED, USE_LOCAL_SEED
from foldlab.catalog.references import split_setting
from foldlab.document import Document
from foldlab.document.edits import set_settings
from foldlab.messages import UserError, _
from foldlab.names import name_list
from foldlab.plan import declaration


def with_settings(document: Document, settings: Mapping[str, object]) -> Document:
    """Setting a local seed also switches it on."""
    for target, value in settings.items():
        name, key = split_setting(target, document.nodes)
        if name not in document.nodes:
            message = _(
                'There is no operator "{name}"; write Operator.key with one of: {names}.',
                name=name or target,
                names=name_list(document.nodes, 20),
            )
            raise UserError(message, "bad-parameter")
        parameters = declaration(document, installed(), document.nodes[name]).by_key
        key = key if key in parameters else key.replace(" ", "_")
        if key not in parameters:
            message = _(
                'It has no parameter "{key}"; choose one of: {keys}.', key=key, keys=", ".join(parameters)
            )
            raise UserError(message, "bad-parameter", name)
        changes = {key: str(value).lower() if isinstance(value, bool) else str(value)}
        if key == LOCAL_SEED.key and f"{name}.{USE_LOCAL_SEED.key}" not in settings:
            changes[USE_LOCAL_SEED.key] = "true"
        document = set_settings(document, name, changes)
    return document
