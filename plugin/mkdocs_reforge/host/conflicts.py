"""Refuses the combinations of plugins that cannot work."""

from mkdocs.config.defaults import MkDocsConfig

from mkdocs_reforge.model.problems import BuildError


def check_plugins(config: MkDocsConfig, ours: type) -> None:
    plugins = config.plugins.values()
    if sum(isinstance(plugin, ours) for plugin in plugins) > 1:
        raise BuildError(
            "mkdocs.yml lists the `reforge` plugin more than once. Keep one entry, and put all inputs in"
            " its `sources`. Each source can have a `mount` of its own."
        )
    # It runs the whole build again for each language, and takes every generated file for one in docs/.
    if any(type(plugin).__module__.startswith("mkdocs_static_i18n.") for plugin in plugins):
        raise BuildError(
            "The `i18n` plugin (mkdocs-static-i18n) cannot be used in the same mkdocs.yml as `reforge`."
            " Build the reference and the coverage with a second configuration file, into a folder of the"
            " translated site."
        )
