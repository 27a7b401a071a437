"""Searching a STAC API, or a saved collection of items."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode, urljoin, urlsplit

from ... import web
from ...errors import InputError, SpectracoverError, listing
from ...gdal_scope import gdal_scope, ogr
from ...host import Host, Route
from ...job import Job
from ...language import tr
from ...raster.bands import display_name
from .items import Item, Json, cloud_of, day_of, link_of, text_of
from .presets import PRESETS

PAGE_ITEMS, MOST_ITEMS, MOST_PAGES = 100, 3000, 300
SAME_FOOTPRINT = 0.9  # the share that two processings of one scene have in common


class Query(NamedTuple):
    box: tuple[float, ...]  # west, south, east and north, in degrees
    start: date
    end: date
    max_cloud: float = 100
    bands: str = ""


@dataclass(frozen=True)
class Catalog:
    address: str  # on the web, or of a file
    collection: str
    login: str = ""

    @classmethod
    def named(cls, name: str, collection: str) -> Catalog:
        """By its address, its file or a connection of the host's; or the collection's preset."""
        if name in (connections := Host.current().stac_connections()):
            return cls(connections[name], collection, name)
        if name:
            return cls(name, collection)
        for preset in PRESETS:
            if collection in ("", preset.collection):
                return cls(preset.catalog, preset.collection)
        known = listing(dict.fromkeys(preset.collection for preset in PRESETS))
        raise InputError(tr("Give the catalogue of '{}', or choose from: {}.", collection, known))

    @property
    def title(self) -> str:
        return (
            web.server_of(self.address) if web.is_web(self.address) else display_name(self.address)
        )

    def search(self, query: Query, job: Job) -> tuple[list[Item], dict[str, Route]]:
        """The scenes in order of time, each in its latest processing, and the way to each file."""
        with self._understood():
            root = self._root(job)
            found = [each for each in self._items(root, query, job) if self._matches(each, query)]
            if len(collections := {text_of(each.get("collection")) for each in found}) > 1:
                raise self._which_collection(sorted(collections))
            if not found:
                raise self._nothing(root, query, job)
            clear = [each for each in found if (cloud_of(each) or 0) <= query.max_cloud]
            if not clear:
                least = min(cloud_of(each) or 0 for each in found)
                raise InputError(
                    tr("Even the clearest scene has {:.0f}% cloud. Allow more cloud.", least)
                )
            about = self._document(root, f"/{quote(collections.pop(), '')}", job)
            items = [Item.of(each, about, query.bands, job) for each in clear]
            items = _latest(items, list(map(_footprint, clear)), _rectangle(query.box))
            return items, self._routes(items, self._token(clear[0], job))

    @contextmanager
    def _understood(self) -> Iterator[None]:
        """JSON of any other shape fails in one of these ways."""
        try:
            yield
        except SpectracoverError:
            raise
        except (AttributeError, LookupError, TypeError, ValueError, OverflowError, RecursionError):
            raise InputError(
                tr("'{}' is not a STAC API or a valid collection of items.", self.title)
            ) from None

    def _get(self, url: str, job: Job, body: Any = None) -> Any:
        login = self.login if web.same_origin(url, self.address) else ""
        return web.fetch_json(url, job, body, login)

    def _root(self, job: Job) -> Any:
        if web.is_web(self.address):
            return self._get(self.address, job)
        try:
            with Path(self.address).expanduser().open("rb") as file:
                return json.loads(file.read(web.MOST_JSON_BYTES))
        except OSError as error:
            raise InputError(
                tr("'{}' is no web address, file or STAC connection of QGIS.", self.address)
            ) from error

    def _items(self, root: Json, query: Query, job: Job) -> list[Json]:
        if root["type"] in ("Feature", "FeatureCollection"):  # saved, and so complete
            return list(root.get("features", [root]))
        if root["type"] == "Collection":
            raise InputError(tr("That is the address of one collection. Give the catalogue's."))
        items: list[Json] = []
        url, body = self._first_request(root, query)
        for _ in range(MOST_PAGES):
            page = self._get(url, job, body)
            items += page["features"]
            if max(len(items), page.get("numberMatched") or 0) > MOST_ITEMS:
                break
            if not (page["features"] and (link := link_of(page, "next"))):
                return items
            url, merged = urljoin(url, link["href"]), body if link.get("merge") else None
            body = {**(merged or {}), **link.get("body", {})} if _posts(link) else None
        raise InputError(
            tr("Over {:,} scenes match. Choose a smaller area or fewer dates.", MOST_ITEMS)
        )

    def _first_request(self, root: Json, query: Query) -> tuple[str, Json | None]:
        links = [each for each in root["links"] if each.get("rel") == "search"]
        link = max(links, key=_posts)
        url, times = urljoin(self.address, link["href"]), f"{query.start}T00:00:00Z/{query.end}"
        body = {"bbox": list(query.box), "datetime": f"{times}T23:59:59.999Z", "limit": PAGE_ITEMS}
        body |= {"collections": [self.collection]} if self.collection else {}
        if _posts(link):
            return url, body
        flat = {k: ",".join(map(str, v)) if isinstance(v, list) else v for k, v in body.items()}
        return f"{url}{'&' if '?' in url else '?'}{urlencode(flat)}", None

    def _matches(self, item: Json, query: Query) -> bool:
        """A file has not been searched, and a server may only have compared rectangles."""
        if self.collection not in ("", item.get("collection") or self.collection):
            return False
        if not (query.start <= day_of(item) <= query.end and item["geometry"]):
            return False
        with gdal_scope(tr("Cannot read the outline of a scene")):
            return bool(_footprint(item).Intersects(_rectangle(query.box)))

    def _document(self, root: Json, path: str, job: Job) -> Json:
        """About the collections, if it is an API that tells."""
        if web.is_web(self.address) and root["type"] == "Catalog":
            own = f"{self.address.partition('?')[0].rstrip('/')}/collections"
            url = urljoin(self.address, link_of(root, "data").get("href", own))
            with suppress(web.WebError):
                return dict(self._get(url.rstrip("/") + path, job))
        return {}

    def _nothing(self, root: Json, query: Query, job: Job) -> InputError:
        listed = self._document(root, "", job)
        names = [text_of(each["id"]) for each in listed.get("collections", ())]
        if (
            self.collection
            and names
            and self.collection not in names
            and not link_of(listed, "next")
        ):
            return self._which_collection(names)
        return InputError(
            tr("'{}' has no scene of this area from {} to {}.", self.title, query.start, query.end)
        )

    def _which_collection(self, names: Sequence[str]) -> InputError:
        return InputError(tr("Choose a collection of '{}': {}.", self.title, listing(names, 30)))

    def _token(self, item: Json, job: Job) -> str:
        """The query that opens a collection's files for a while, where they need one."""
        homes = self.address, link_of(item, "self").get("href", "")
        for preset in PRESETS:
            if preset.tokens and any(f"{h}/".startswith(f"{preset.catalog}/") for h in homes):
                url = f"{preset.tokens}/{quote(item['collection'], '')}"
                return str(web.fetch_json(url, job)["token"])
        return ""

    def _routes(self, items: Sequence[Item], token: str) -> dict[str, Route]:
        """The host is asked once for each server, and here, since it may have to ask the user."""
        servers: dict[object, Route] = {}
        routes = {}
        for url in (band.url for item in items for band in (*item.bands, item.mask) if band):
            if (server := urlsplit(url)[:2]) not in servers:
                login = self.login if web.same_origin(url, self.address) else ""
                servers[server] = Host.current().route(url, login)
            signed = f"{url.partition('?')[0]}?{token}" if token else url
            routes[url] = servers[server]._replace(url=signed)
        return routes


def _posts(link: Json) -> bool:
    return bool(link.get("method", "GET").upper() == "POST")


def _footprint(item: Json) -> ogr.Geometry:
    shape = {key: item["geometry"][key] for key in ("type", "coordinates")}  # a `crs` may be a link
    with gdal_scope(tr("Cannot read the outline of a scene")):
        return ogr.CreateGeometryFromJson(json.dumps(shape)).MakeValid()


def _rectangle(box: tuple[float, ...]) -> ogr.Geometry:
    west, south, east, north = box
    ring = [[west, south], [east, south], [east, north], [west, north], [west, south]]
    return _footprint({"geometry": {"type": "Polygon", "coordinates": [ring]}})


def _latest(
    items: Sequence[Item], footprints: Sequence[ogr.Geometry], area: ogr.Geometry
) -> list[Item]:
    """A tile may also come twice on a day in two halves, which both stay."""
    kept: dict[object, list[tuple[Item, ogr.Geometry]]] = {}
    with gdal_scope(tr("Cannot read the outline of a scene")):
        for item, shape in sorted(zip(items, footprints), key=lambda p: p[0].version, reverse=True):
            alike = kept.setdefault((item.day, item.platform, item.tile), [])
            if not any(
                shape.Intersection(other).Area() > SAME_FOOTPRINT * shape.Union(other).Area()
                for _, other in alike
            ):
                overlap = round(shape.Intersection(area).Area() / area.Area(), 2)
                alike.append((replace(item, overlap=overlap), shape))
    found = (item for alike in kept.values() for item, _ in alike)
    return sorted(found, key=lambda item: (item.day, -item.overlap))
