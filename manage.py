#!/usr/bin/env python
"""The same as `gofish`."""

from gofish_site.cli import main

if __name__ == "__main__":
    main()
