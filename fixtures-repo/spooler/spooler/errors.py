"""What the spooler raises."""


class SpoolError(Exception):
    pass


class BadTicket(SpoolError):
    pass


class QuotaExceeded(SpoolError):
    pass


class PrinterError(SpoolError):
    pass


class PaperJam(PrinterError):
    pass
