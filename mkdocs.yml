# The manual as a site. scripts/build_site runs this, and the hook takes the menu from the README.
site_name: crossrand
site_dir: build/site
use_directory_urls: false
strict: true
hooks: [scripts/site_hooks.py]
exclude_docs: |
  /examples/
  Doxyfile
  reference.dox
validation:
  anchors: warn
  omitted_files: warn
theme:
  name: material
  font: false
  features: [content.code.copy, navigation.tabs, navigation.footer, toc.integrate]
  palette: {primary: blue grey}
markdown_extensions:
  - pymdownx.superfences
  - toc: {permalink: true}
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [python]
          options:
            allow_inspection: false
            docstring_style: null
            filters: ["!^_", "^__init__$"]
            inherited_members: true
            separate_signature: true
            show_bases: false
            show_root_heading: true
            show_source: false
