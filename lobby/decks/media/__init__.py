"""The pictures and sounds of decks, as docs/media.md describes them.

`encoder` and `unpacker` are programs of their own. They, and the modules that they import, must not import Django.
"""
