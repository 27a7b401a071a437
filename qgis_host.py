"""QGIS as the host of a run: its thread limit, its way to the web, and its layers on outputs."""

from __future__ import annotations

import base64
import os
import time
from collections.abc import Callable, Sequence
from concurrent import futures
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, NamedTuple
from urllib.parse import quote

from qgis.core import (
    QgsApplication,
    QgsDataProvider,
    QgsMapLayer,
    QgsNetworkAccessManager,
    QgsProcessingContext,
    QgsProject,
    QgsProviderRegistry,
    QgsRasterLayer,
    QgsRenderContext,
    QgsSettings,
    QgsVectorLayer,
)
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QEventLoop, QObject, Qt, QThread, QUrl, pyqtSignal, pyqtSlot
from qgis.PyQt.QtNetwork import QNetworkProxy, QNetworkProxyQuery, QNetworkRequest
from qgis.PyQt.QtWidgets import QApplication

from .core.errors import InputError, OutputError
from .core.host import Host, Route, core_count
from .core.language import tr
from .core.outputs import is_held, same_file
from .core.raster.band_reading import read_bands
from .layers import first_table

STAC_CONNECTIONS = "connections/stac/items"
PATIENCE = 3  # seconds, for a busy main thread or a canvas that is still drawing
Nodata = dict[int, tuple[Any, bool]]  # by band: the user's ranges, and whether the file's applies


class OpenLayer(NamedTuple):
    """What any thread may know of a layer."""

    id: str
    name: str
    file: str
    table: str  # in a GeoPackage, in lower case
    is_edited: bool
    project: QgsProject | None

    @classmethod
    def of(cls, layer: QgsMapLayer) -> OpenLayer:
        parts = QgsProviderRegistry.instance().decodeUri(layer.providerType(), layer.source())
        file, table = parts.get("path") or "", parts.get("layerName") or ""
        is_vector = isinstance(layer, QgsVectorLayer) and layer.isValid()
        if is_vector and not table and file.lower().endswith(".gpkg"):
            table = first_table(layer)
        return cls(
            layer.id(), layer.name(), file, table.lower(), layer.isEditable(), layer.project()
        )

    def reads(self, path: Path, table: str = "") -> bool:
        """This file or, if one is named, this table of it."""
        return _is_file(self.file, path) and table.lower() in ("", self.table)

    def draws_on(self, path: Path) -> bool:
        """Whether it is a virtual raster over this file."""
        if path.exists() and self.file.endswith(".vrt"):
            with suppress(InputError):
                files = read_bands(self.file)[0].source.files[1:]
                return any(_is_file(file, path) for file in files)
        return False


class QgisHost(Host):
    """Only the main thread touches layers, since the user may delete one at any moment."""

    def __init__(self, context: QgsProcessingContext | None = None) -> None:
        self._context = context
        self._stores = [context.project(), context.temporaryLayerStore()] if context else []
        self._snapshot: list[OpenLayer] = []
        self._is_releasing = False  # a released layer no longer tells which file it reads
        self._is_unanswered = False  # by the main thread, so that the snapshot may be out of date
        self.styles: dict[tuple[Path, str], Callable[[QgsVectorLayer], None] | None] = {}

    def open_layers(self) -> list[OpenLayer]:
        """Another thread gets them as the main one last saw them."""
        if _is_main_thread() and not self._is_releasing:
            self._snapshot = list(map(OpenLayer.of, self._layers()))
        return self._snapshot

    def thread_limit(self) -> int:
        limits = [core_count(), QgsApplication.maxThreads()]
        if self._context is not None:
            limits.append(self._context.maximumThreads())
        return min(limit for limit in limits if limit > 0)

    def stac_connections(self) -> dict[str, str]:
        settings = QgsSettings()
        settings.beginGroup(STAC_CONNECTIONS)
        return {name: settings.value(f"{name}/url", "") for name in settings.childGroups()}

    def route(self, url: str, login: str = "") -> Route:
        if QApplication.instance() is None:
            return super().route(url, login)
        logins, asked = QgsApplication.authManager(), QNetworkRequest(QUrl(url))
        if login in self.stac_connections():
            login = _sign_in(asked, login)
        if login:
            known, asked = logins.updateNetworkRequest(asked, login)
            if not known:
                return super().route(url, login)
            url = bytes(asked.url().toEncoded()).decode()
        headers = {
            bytes(name).decode(): bytes(asked.rawHeader(name)).decode("latin-1")
            for name in asked.rawHeaderList()
        }
        trusted = logins.trustedCaCertsPemText() if url.startswith("https:") else b""
        return Route(url, headers, _proxy_for(url), bytes(trusted).decode())

    def check(self, path: Path, table: str = "") -> None:
        for layer in self.open_layers():
            if layer.is_edited and layer.reads(path, table):
                raise OutputError(
                    tr(
                        "The output is open for editing as the layer '{}'. Stop editing it, or "
                        "choose another name.",
                        layer.name,
                    )
                )
        if self._is_unanswered and Path(f"{path}-wal").exists():  # as while a GeoPackage is edited
            raise OutputError(
                tr("The output '{}' is open for editing. Close it, or choose another name.", path)
            )

    def while_released(
        self, paths: Sequence[Path], act: Callable[[], None], table: str = ""
    ) -> None:
        # A file that exists may have been loaded since the snapshot.
        known = self.open_layers()
        may_be_open = (path.exists() or any(each.reads(path) for each in known) for path in paths)
        if QApplication.instance() is None or not any(may_be_open):
            act()
        elif not _on_main_thread(partial(self._reload_after, act, paths, table)):
            self._is_unanswered = True
            act()  # the main thread may be waiting for this one, and then catches up
            _MainThread(partial(self._reload_after, None, paths, table))

    def layers_on(self, path: Path, table: str = "") -> list[QgsMapLayer]:
        """For the main thread: those that read this file or, if one is named, this table of it."""
        return [each for each in self._layers() if OpenLayer.of(each).reads(path, table)]

    def _layers(self) -> list[QgsMapLayer]:
        stores = [s for s in (QgsProject.instance(), *self._stores) if s is not None]
        stores = [
            s for s in stores if not sip.isdeleted(s) and s.thread() == QThread.currentThread()
        ]
        every = {id: layer for store in stores for id, layer in store.mapLayers().items()}
        return [
            each for each in every.values() if isinstance(each, (QgsRasterLayer, QgsVectorLayer))
        ]

    def _reload_after(
        self, act: Callable[[], None] | None, paths: Sequence[Path], table: str
    ) -> None:
        """Without `act`, the files have already been replaced."""
        layers = list(zip(self._layers(), self.open_layers()))
        own = {layer: path for path in paths for layer, seen in layers if seen.reads(path, table)}
        others = {layer for layer, seen in layers if any(map(seen.draws_on, paths))} - set(own)
        before = {path: _version(path) for path in paths}
        with ExitStack() as reloads:
            self._is_releasing = True
            reloads.callback(setattr, self, "_is_releasing", False)
            for layer in (*own, *others):
                reloads.callback(_reload, layer, layer.source(), layer.crs(), _nodata(layer))
                _release(layer)
            if act:
                _let_drawing_end(paths if (own or others) and not table else [])
                act()
        for layer, path in own.items():
            if layer.isValid() and (table or not act or _version(path) != before[path]):
                _renew(layer, self.styles.get((path, table)))


def _sign_in(asked: QNetworkRequest, connection: str) -> str:
    """Adds a STAC connection's own headers and password, and gives its authentication."""
    settings = QgsSettings()
    settings.beginGroup(f"{STAC_CONNECTIONS}/{connection}")
    headers = dict(settings.value("http-header") or {})
    if user := settings.value("username"):
        secret = f"{user}:{settings.value('password', '')}".encode()
        headers["Authorization"] = f"Basic {base64.b64encode(secret).decode()}"
    for name, value in headers.items():
        if value:
            asked.setRawHeader(name.encode(), str(value).encode())
    return str(settings.value("authcfg") or "")


def _proxy_for(url: str) -> str | None:
    manager, kinds = QgsNetworkAccessManager.instance(), QNetworkProxy.ProxyType
    proxy = manager.proxyFactory().queryProxy(QNetworkProxyQuery(QUrl(url)))[0]
    if proxy.type() == kinds.Socks5Proxy:
        raise InputError(tr("QGIS is set to use a SOCKS proxy. Only HTTP proxies can be used."))
    if not proxy.hostName():
        return "" if manager.fallbackProxy().hostName() else None
    user = f"{quote(proxy.user(), '')}:{quote(proxy.password(), '')}@" if proxy.user() else ""
    return f"http://{user}{proxy.hostName()}:{proxy.port()}"


def _is_file(source: str, path: Path) -> bool:
    """A layer outlives the deletion of its file."""
    return Path(os.path.realpath(source)) == path or same_file(Path(source), path)


def _version(path: Path) -> tuple[int, int] | None:
    return (path.stat().st_ino, path.stat().st_mtime_ns) if path.exists() else None


def _nodata(layer: QgsMapLayer) -> Nodata:
    if not (isinstance(layer, QgsRasterLayer) and layer.isValid()):
        return {}
    provider, bands = layer.dataProvider(), range(1, layer.bandCount() + 1)
    return {at: (provider.userNoDataValues(at), provider.useSourceNoDataValue(at)) for at in bands}


def _set_nodata(layer: QgsMapLayer, nodata: Nodata) -> None:
    for band in nodata.keys() & _nodata(layer).keys():
        layer.dataProvider().setUserNoDataValue(band, nodata[band][0])
        layer.dataProvider().setUseSourceNoDataValue(band, nodata[band][1])


def _set_source(layer: QgsMapLayer, source: str) -> None:
    layer.setDataSource(
        source, layer.name(), layer.providerType(), QgsDataProvider.ProviderOptions()
    )


def _release(layer: QgsMapLayer) -> None:
    """Quietly, so that nothing takes the layer for lost. It keeps its style meanwhile."""
    layer.blockSignals(True)
    if isinstance(layer, QgsVectorLayer) and layer.isValid():
        layer.dataProvider().reloadData()  # closes the connections that QGIS keeps in a pool
    _set_source(layer, "")


def _reload(layer: QgsMapLayer, source: str, crs: Any, nodata: Nodata) -> None:
    layer.blockSignals(False)
    _set_source(layer, source)
    layer.setCrs(crs)
    _set_nodata(layer, nodata)
    layer.triggerRepaint()


def _let_drawing_end(paths: Sequence[Path]) -> None:
    """A canvas draws from its own handles on the files, which it closes a moment after stopping."""
    canvases = [each for each in QApplication.allWidgets() if each.inherits("QgsMapCanvas")]
    deadline = time.monotonic() + PATIENCE
    while canvases and any(map(is_held, paths)) and time.monotonic() < deadline:
        for canvas in canvases:
            canvas.stopRendering()
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        time.sleep(0.02)


def _renew(layer: QgsMapLayer, style: Callable[[QgsVectorLayer], None] | None) -> None:
    """Replace what described the earlier file, and keep the looks that the user chose."""
    layer.setCrs(
        layer.dataProvider().crs() if layer.dataProvider().crs().isValid() else layer.crs()
    )
    if isinstance(layer, QgsRasterLayer):
        _renew_legend(layer)
    elif style and layer.isSpatial():
        old = layer.renderer().clone()
        style(layer)
        fields = [each.usedAttributes(QgsRenderContext()) for each in (old, layer.renderer())]
        if fields[0] != fields[1]:
            layer.setRenderer(old)
    layer.emitStyleChanged()
    layer.triggerRepaint()


def _renew_legend(layer: QgsRasterLayer) -> None:
    fresh = QgsRasterLayer(layer.source(), "", layer.providerType())
    _set_nodata(layer, _nodata(fresh))  # a code that was hidden may now be another class
    old, new = layer.renderer(), fresh.renderer().clone()
    by_class = "paletted" in (old.type(), new.type())
    if by_class or old.type() == new.type() or max(old.usesBands()) > layer.bandCount():
        new.setOpacity(old.opacity())
        layer.setRenderer(new)


class _MainThread(QObject):
    """Has the main thread call a function, once it is free."""

    _asked = pyqtSignal()
    _waiting: ClassVar[set[_MainThread]] = set()  # or Python would delete them

    def __init__(self, act: Callable[[], None]) -> None:
        super().__init__()
        self._act, self.outcome = act, futures.Future[None]()
        self._waiting.add(self)
        self.moveToThread(QApplication.instance().thread())
        self._asked.connect(self._call, Qt.ConnectionType.QueuedConnection)
        self._asked.emit()

    @pyqtSlot()
    def _call(self) -> None:
        self._waiting.discard(self)
        if self.outcome.set_running_or_notify_cancel():
            try:
                self.outcome.set_result(self._act())
            except Exception as error:  # noqa: BLE001 (it is raised in the thread that waits)
                self.outcome.set_exception(error)


def _is_main_thread() -> bool:
    application = QApplication.instance()
    return application is not None and QThread.currentThread() == application.thread()


def _on_main_thread(act: Callable[[], None]) -> bool:
    """Whether it was done. It is not if the main thread stays busy."""
    if _is_main_thread():
        act()
        return True
    outcome = _MainThread(act).outcome
    futures.wait([outcome], PATIENCE)
    if outcome.cancel():
        return False
    outcome.result()
    return True
