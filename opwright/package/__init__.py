"""What `invoke package` leaves in dist/: a source archive or, with CANN, its installer."""

from opwright.package.archive import write_archive
from opwright.package.installer import write_installer

__all__ = ["write_archive", "write_installer"]
