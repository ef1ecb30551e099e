"""Has PyInstaller include the data files, and the plugins that are installed at build time."""
# ruff: noqa: N999 (PyInstaller needs this file name)

from PyInstaller.utils.hooks import collect_data_files, collect_entry_point, copy_metadata

plugins_metadata, hiddenimports = collect_entry_point("gofish_rules")
datas = collect_data_files("gofish_rules") + copy_metadata("gofish-rules") + plugins_metadata
