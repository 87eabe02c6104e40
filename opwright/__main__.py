"""`python -m opwright`, the same as the installed command."""

from opwright.cli import main

raise SystemExit(main())
