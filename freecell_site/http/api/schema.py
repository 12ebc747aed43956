"""Builds the OpenAPI schema from the API's msgspec structs, so that each is written only once."""

from typing import Any

import msgspec
from drf_spectacular.authentication import SessionScheme
from drf_spectacular.extensions import OpenApiAuthenticationExtension, OpenApiSerializerExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ComponentIdentity, ResolvedComponent

from freecell_site.http.api.errors import Problem

FAILURES = {
    "4XX": "A refusal, with its cause.",
    "503": "The database or the solver failed. Send the same request again.",
}


class Schema(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            problem = self.resolve_serializer(Problem, "response").ref  # type: ignore[arg-type]
            for status, description in FAILURES.items():
                operation["responses"][status] = {
                    "description": description,
                    "content": {"application/json": {"schema": problem}},
                }
        return operation

    def _get_serializer_name(self, *args: Any, **kwargs: Any) -> str:
        # For PATCH the library marks the struct as partial, which would rename it in later schemas.
        return str(super()._get_serializer_name(*args, **kwargs)).removeprefix("Patched")


class StructExtension(OpenApiSerializerExtension):
    target_class = msgspec.Struct
    match_subclasses = True

    def get_name(self, auto_schema: AutoSchema, direction: Any) -> str:
        return str(self.target.__name__)

    def get_identity(self, auto_schema: AutoSchema, direction: Any) -> ComponentIdentity:
        """Identifies a struct by its name, which is all that is known of a nested one."""
        return ComponentIdentity(self.target.__name__)

    def map_serializer(self, auto_schema: AutoSchema, direction: Any) -> dict[str, Any]:
        _, components = msgspec.json.schema_components(
            [self.target], ref_template="#/components/schemas/{name}"
        )
        own = components.pop(self.target.__name__)
        for name, schema in components.items():
            component = ResolvedComponent(
                name, ResolvedComponent.SCHEMA, schema, ComponentIdentity(name)
            )
            auto_schema.registry.register_on_missing(component)
        return dict(own)


class BearerExtension(OpenApiAuthenticationExtension):
    target_class = "accounts.authentication.BearerAuthentication"
    name = "bearer"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class BrowserExtension(SessionScheme):
    target_class = "accounts.authentication.BrowserAuthentication"
