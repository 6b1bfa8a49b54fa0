"""Wikipedia articles: markup to prose, and first sentences to definitions."""
