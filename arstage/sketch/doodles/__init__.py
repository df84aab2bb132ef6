"""Motion doodles, after Thorne, Burke and van de Panne (2004). `reader.Reader` turns a stroke into gestures."""
