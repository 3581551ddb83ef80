"""The window: a document with undo, background lanes, actions, mouse tools and panels."""
