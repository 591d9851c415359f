"""The templates of the explorer and of the evaluation report."""

import jinja2

from kg.model.display import counted


def templates_in(package: str) -> jinja2.Environment:
    """Every value is escaped, and an unknown name is an error."""
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(package),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters |= {"number": "{:,}".format, "counted": counted}
    return templates
