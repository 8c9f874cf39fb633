"""Import an audit by path.

Every audit names its packages `bounds` and `checks`, and so do unrelated projects on PyPI. An audit's modules are
therefore in `sys.modules` only while its importer is active, and its directory is never added to `sys.path`.
"""

import importlib
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType

from lemmacheck.claims import Claim, record_claims
from lemmacheck.loading.targets import AUDIT_PACKAGES, find_checks_directory


class AuditImporter(MetaPathFinder):
    """Finds the modules of the audit in `root`, and records which claims each file declares."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.claims_by_file: dict[Path, list[Claim]] = {}
        self._packages = {name for name in AUDIT_PACKAGES if (root / name).is_dir()}
        self._top_level_names = set(self._packages)
        self._modules: dict[str, ModuleType] = {}
        self._search_directories = {str(root): None}  # an ordered set
        self._files_by_synthetic_name: dict[str, Path] = {}  # files that no import statement can name
        self._registered_claims: set[Claim] = set()

    @contextmanager
    def activate(self) -> Iterator[None]:
        """Make this audit's modules importable inside the block, shadowing any of the same name."""
        shadowed_modules = self._pop_modules()
        sys.modules.update(self._modules)
        sys.meta_path.insert(0, self)
        try:
            yield
        finally:
            sys.meta_path.remove(self)
            self._modules = self._pop_modules()
            sys.modules.update(shadowed_modules)

    def load_claims(self, file: Path) -> list[Claim]:
        """Return the claims that `file` declares, also through factories, but not those that it imports.

        The importer must be active.
        """
        self._search_directories[str(file.parent)] = None
        if file not in self.claims_by_file:
            importlib.import_module(self._assign_module_name(file))
        return self.claims_by_file[file]

    def register_claims(self, file: Path, claims: Sequence[Claim]) -> None:
        """Attribute to `file` those `claims` that belong to no other file."""
        # The modules that `file` imported finished first, so their claims are already registered.
        self.claims_by_file[file] = [claim for claim in claims if claim not in self._registered_claims]
        self._registered_claims.update(claims)

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        top_level_name = name.partition(".")[0]
        if file := self._files_by_synthetic_name.get(name):
            # The stubs require `load_module`, which Python 3.15 removed.
            spec = spec_from_file_location(name, loader=SourceFileLoader(name, str(file)))  # type: ignore[arg-type]
        elif top_level_name in self._packages:
            spec = PathFinder.find_spec(name, path or [str(self.root)])
        elif path is None:
            spec = self._find_sibling(name)
        else:
            spec = PathFinder.find_spec(name, path) if top_level_name in self._top_level_names else None
        if spec is None:
            return None
        self._top_level_names.add(top_level_name)
        if spec.submodule_search_locations is not None:
            # A namespace package would otherwise recompute its path from sys.path.
            spec.submodule_search_locations = list(spec.submodule_search_locations)
        if isinstance(spec.loader, SourceFileLoader):
            spec.loader = _RecordingLoader(name, spec.loader.path, self)
        return spec

    def _find_sibling(self, name: str) -> ModuleSpec | None:
        """Find the top-level module `name` in the audit's root, or in the directory of a loaded file."""
        spec = PathFinder.find_spec(name, list(reversed(self._search_directories)))
        if spec is None or name in sys.stdlib_module_names:
            return None
        # Installed modules take precedence, or a file named hypothesis.py would shadow the library.
        other_specs = (finder.find_spec(name, None) for finder in sys.meta_path if finder is not self)
        installed = next(filter(None, other_specs), None)
        if installed and (installed.origin != spec.origin or installed.submodule_search_locations is not None):
            return None
        if spec.origin and find_checks_directory(Path(spec.origin)) == self.root / "checks":
            return ModuleSpec(name, _AliasLoader(self._assign_module_name(Path(spec.origin))))
        return spec

    def _assign_module_name(self, file: Path) -> str:
        """Return the name that imports `file`, and register a synthetic one if it has none."""
        parts = file.relative_to(self.root).with_suffix("").parts
        if file.suffix == ".py" and not any("." in part for part in parts):
            if find_checks_directory(file):
                return ".".join(parts).removesuffix(".__init__")
            if file.stem not in sys.modules and (spec := self._find_sibling(file.stem)) and spec.origin == str(file):
                return file.stem
        name = "_audit_" + "/".join(parts).replace(".", "-")
        self._files_by_synthetic_name[name] = file
        return name

    def _pop_modules(self) -> dict[str, ModuleType]:
        """Remove from `sys.modules`, and return, every module under one of this audit's top-level names."""
        names = [name for name in list(sys.modules) if name.partition(".")[0] in self._top_level_names]
        return {name: sys.modules.pop(name) for name in names}


class _RecordingLoader(SourceFileLoader):
    """Registers with `importer` the claims that the module at `path` declares."""

    def __init__(self, name: str, path: str, importer: AuditImporter) -> None:
        super().__init__(name, path)
        self._importer = importer

    def get_code(self, fullname: str) -> CodeType:
        # The bytecode cache misses an edit within one second that keeps the file size, such as <= to >=.
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)

    def exec_module(self, module: ModuleType) -> None:
        with record_claims() as claims:
            super().exec_module(module)
        self._importer.register_claims(Path(self.path), claims)


class _AliasLoader(Loader):
    """Resolves `import mixing` inside checks/ to `canonical_name`, `checks.mixing`, so that the file runs once."""

    def __init__(self, canonical_name: str) -> None:
        self._canonical_name = canonical_name

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = importlib.import_module(self._canonical_name)
