"""Block a play on a model stage. The commands are the public interface; every module is internal."""

__version__ = "0.1.0"
