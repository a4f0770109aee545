"""A turn's report, drawn from a faction's events and its view. Pages and mail only lay it out."""

from rulebook.strategy.report.news import ReportLine, Section, events_for, sections, sentences_for

__all__ = ["ReportLine", "Section", "events_for", "sections", "sentences_for"]
