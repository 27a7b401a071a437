<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="es">
<!-- Model-translated, and not checked by a native speaker. -->
<context>
<name>spectracover</name>
<message>
<source>Map</source>
<translation>Mapa</translation>
</message>
<message>
<source>A raster of class codes.</source>
<translation>Un ráster de códigos de clase.</translation>
</message>
<message>
<source>Reference features</source>
<translation>Objetos espaciales de referencia</translation>
</message>
<message>
<source>Points, lines or polygons in any CRS, or a table with coordinates. Give these or a raster.</source>
<translation>Puntos, líneas o polígonos en cualquier SRC, o una tabla con coordenadas. Indique estos o un ráster.</translation>
</message>
<message>
<source>Class field</source>
<translation>Campo de clase</translation>
</message>
<message>
<source>The field that holds each feature's class, as a whole number or as text.</source>
<translation>El campo que contiene la clase de cada objeto espacial, como número entero o como texto.</translation>
</message>
<message>
<source>Or a reference raster</source>
<translation>O un ráster de referencia</translation>
</message>
<message>
<source>A raster of class codes, in place of features.</source>
<translation>Un ráster de códigos de clase, en lugar de objetos espaciales.</translation>
</message>
<message>
<source>Field with names for the reference codes</source>
<translation>Campo con los nombres de los códigos de referencia</translation>
</message>
<message>
<source>Without it, codes take the labels of the layer's categories, if it has any.</source>
<translation>Sin él, los códigos toman las etiquetas de las categorías de la capa, si las tiene.</translation>
</message>
<message>
<source>Code for 'no label' in the reference data</source>
<translation>Código de 'sin etiqueta' en los datos de referencia</translation>
</message>
<message>
<source>Normally inferred, and stated in the log. To make 0 or -1 a class, give a code that is not in use.</source>
<translation>Normalmente se deduce y se indica en el registro. Para que 0 o -1 sea una clase, indique un código sin usar.</translation>
</message>
<message>
<source>X field of a reference table</source>
<translation>Campo X de una tabla de referencia</translation>
</message>
<message>
<source>Longitude or easting or, on its own, a column of geometries. Normally found by its title.</source>
<translation>Longitud o coordenada este o, por sí solo, una columna de geometrías. Normalmente se encuentra por su título.</translation>
</message>
<message>
<source>Y field of a reference table</source>
<translation>Campo Y de una tabla de referencia</translation>
</message>
<message>
<source>Latitude or northing.</source>
<translation>Latitud o coordenada norte.</translation>
</message>
<message>
<source>CRS of a reference table</source>
<translation>SRC de una tabla de referencia</translation>
</message>
<message>
<source>By default that of a .prj file beside it, or else WGS 84 for degrees and the raster's CRS for other coordinates.</source>
<translation>Por defecto, el de un archivo .prj contiguo; si no lo hay, WGS 84 para grados y el SRC del ráster para otras coordenadas.</translation>
</message>
<message>
<source>Automatic</source>
<translation>Automático</translation>
</message>
<message>
<source>Stratified by class: at random within each</source>
<translation>Estratificado por clase: al azar dentro de cada una</translation>
</message>
<message>
<source>Simple random: over the whole map</source>
<translation>Aleatorio simple: en todo el mapa</translation>
</message>
<message>
<source>Counts only: not placed at random</source>
<translation>Solo recuentos: no ubicados al azar</translation>
</message>
<message>
<source>How the points were placed (sampling design)</source>
<translation>Cómo se ubicaron los puntos (diseño de muestreo)</translation>
</message>
<message>
<source>Points from the Sampling design tool say so themselves: leave it automatic. Other points give figures for the whole map, and areas adjusted for error, only if you say that they were placed at random.</source>
<translation>Los puntos de la herramienta Diseño de muestreo ya lo indican: déjelo en automático. Otros puntos dan cifras para todo el mapa, y áreas ajustadas por el error, solo si usted indica que se ubicaron al azar.</translation>
</message>
<message>
<source>Pairing of classes</source>
<translation>Emparejamiento de clases</translation>
</message>
<message>
<source>Only if the map and the reference have different classes. 'from' is a class of the map, and 'to' is the reference's class that it counts as, each by name or code. A star in 'from' stands for all other classes.</source>
<translation>Solo si el mapa y la referencia tienen clases distintas. 'from' es una clase del mapa, y 'to' es la clase de la referencia a la que equivale, cada una por nombre o código. Un asterisco en 'from' representa todas las demás clases.</translation>
</message>
<message>
<source>Field with each point's stratum</source>
<translation>Campo con el estrato de cada punto</translation>
</message>
<message>
<source>For a sample from another tool. Unless the strata are the map's classes, their sizes come from the weights, a raster of the strata, or a field 'stratum_size'.</source>
<translation>Para una muestra de otra herramienta. Salvo que los estratos sean las clases del mapa, sus tamaños se toman de los pesos, de un ráster de estratos o de un campo 'stratum_size'.</translation>
</message>
<message>
<source>Field with each point's weight</source>
<translation>Campo con el peso de cada punto</translation>
</message>
<message>
<source>How much ground the point stands for, in any unit: 1 over its chance of being drawn.</source>
<translation>Cuánto terreno representa el punto, en cualquier unidad: 1 dividido por su probabilidad de ser extraído.</translation>
</message>
<message>
<source>Field with each point's plot</source>
<translation>Campo con la parcela de cada punto</translation>
</message>
<message>
<source>Points of one plot were drawn together, and tell less than as many scattered ones.</source>
<translation>Los puntos de una parcela se extrajeron juntos, e informan menos que otros tantos puntos dispersos.</translation>
</message>
<message>
<source>Raster of the strata</source>
<translation>Ráster de estratos</translation>
</message>
<message>
<source>If the points were drawn at random within the classes of another raster.</source>
<translation>Si los puntos se extrajeron al azar dentro de las clases de otro ráster.</translation>
</message>
<message>
<source>Confidence level</source>
<translation>Nivel de confianza</translation>
</message>
<message>
<source>How often the intervals should hold the truth, such as 0.9 or 90.</source>
<translation>Con qué frecuencia deben contener los intervalos el valor verdadero, como 0.9 o 90.</translation>
</message>
<message>
<source>Class probabilities</source>
<translation>Probabilidades de las clases</translation>
</message>
<message>
<source>A band for each class, as a classifier writes them. Adds figures on how far they can be trusted: AUC, the Brier score and a reliability chart.</source>
<translation>Una banda por clase, tal como las escribe un clasificador. Añade cifras sobre cuánto se puede confiar en ellas: el AUC, la puntuación de Brier y un gráfico de fiabilidad.</translation>
</message>
<message>
<source>Sharpen the estimates with the class probabilities</source>
<translation>Afinar las estimaciones con las probabilidades de las clases</translation>
</message>
<message>
<source>Splits each class by how sure the map is. The intervals narrow if its errors lie where it is unsure.</source>
<translation>Divide cada clase según lo seguro que está el mapa. Los intervalos se estrechan si sus errores están donde duda.</translation>
</message>
<message>
<source>Zones</source>
<translation>Zonas</translation>
</message>
<message>
<source>Polygons, such as districts, for each of which areas and accuracies are given.</source>
<translation>Polígonos, como distritos, para cada uno de los cuales se dan áreas y exactitudes.</translation>
</message>
<message>
<source>Zone name field</source>
<translation>Campo con el nombre de la zona</translation>
</message>
<message>
<source>Polygons with the same value are one zone. Without it, zones are feature ids.</source>
<translation>Los polígonos con el mismo valor forman una zona. Sin este campo, las zonas son los id de los objetos espaciales.</translation>
</message>
<message>
<source>HTML files (*.html)</source>
<translation>Archivos HTML (*.html)</translation>
</message>
<message>
<source>Report</source>
<translation>Informe</translation>
</message>
<message>
<source>One self-contained page.</source>
<translation>Una sola página autocontenida.</translation>
</message>
<message>
<source>JSON files (*.json)</source>
<translation>Archivos JSON (*.json)</translation>
</message>
<message>
<source>Figures as JSON</source>
<translation>Cifras en JSON</translation>
</message>
<message>
<source>Every figure of the report.</source>
<translation>Todas las cifras del informe.</translation>
</message>
<message>
<source>Error matrix</source>
<translation>Matriz de error</translation>
</message>
<message>
<source>Counts. Rows are the map.</source>
<translation>Recuentos. Las filas son el mapa.</translation>
</message>
<message>
<source>Figures by class</source>
<translation>Cifras por clase</translation>
</message>
<message>
<source>Accuracies and areas with intervals.</source>
<translation>Exactitudes y áreas con sus intervalos.</translation>
</message>
<message>
<source>Right and wrong reference features</source>
<translation>Aciertos y errores en los objetos espaciales de referencia</translation>
</message>
<message>
<source>The reference features, each with what the map says there.</source>
<translation>Los objetos espaciales de referencia, cada uno con lo que el mapa indica allí.</translation>
</message>
<message>
<source>Figures by zone</source>
<translation>Cifras por zona</translation>
</message>
<message>
<source>A row for each class in each zone.</source>
<translation>Una fila por clase en cada zona.</translation>
</message>
<message>
<source>Overall accuracy</source>
<translation>Exactitud global</translation>
</message>
<message>
<source>Standard error of the overall accuracy</source>
<translation>Error estándar de la exactitud global</translation>
</message>
<message>
<source>Kappa</source>
<translation>Kappa</translation>
</message>
<message>
<source>Accuracy by chance</source>
<translation>Exactitud por azar</translation>
</message>
<message>
<source>Gain over chance</source>
<translation>Ganancia sobre el azar</translation>
</message>
<message>
<source>Reference points or pixels</source>
<translation>Puntos o píxeles de referencia</translation>
</message>
<message>
<source>Accuracy</source>
<translation>Exactitud</translation>
</message>
<message>
<source>Accuracy assessment</source>
<translation>Evaluación de la exactitud</translation>
</message>
<message>
<source>Compares a map with reference data, and reports its accuracy and its error-adjusted class areas with intervals, for the whole map and any zones. The map may come from any program. Classes are matched by name or by code, or as you pair them in a table.</source>
<translation>Compara un mapa con datos de referencia, e informa de su exactitud y de las áreas de sus clases ajustadas por el error, con intervalos, para todo el mapa y para las zonas que haya. El mapa puede proceder de cualquier programa. Las clases se emparejan por nombre o por código, o como usted indique en una tabla.</translation>
</message>
<message>
<source>Points that carry their sampling design, or whose design you declare, give figures that hold for the whole map. Other points, polygons and rasters give plain counts, which describe only themselves. The report states what was assumed and what was left out, and warns if the reference was also used for training.</source>
<translation>Los puntos que llevan su diseño de muestreo, o cuyo diseño usted declara, dan cifras válidas para todo el mapa. Los demás puntos, los polígonos y los rásteres dan simples recuentos, que solo los describen a ellos. El informe indica los supuestos y lo que se omitió, y advierte si la referencia también se usó para entrenar.</translation>
</message>
<message>
<source>In the error matrix, rows are the map and columns the reference. Numeric results are fractions of 1, and empty where they cannot be estimated.</source>
<translation>En la matriz de error, las filas son el mapa y las columnas, la referencia. Los resultados numéricos son fracciones de 1 y quedan vacíos si no se pueden estimar.</translation>
</message>
<message>
<source>Parameter</source>
<translation>Parámetro</translation>
</message>
<message>
<source>Meaning</source>
<translation>Significado</translation>
</message>
<message>
<source>Default</source>
<translation>Predeterminado</translation>
</message>
<message>
<source>Further results: {}.</source>
<translation>Otros resultados: {}.</translation>
</message>
<message>
<source>Imagery</source>
<translation>Imágenes</translation>
</message>
<message>
<source>A multiband raster, a time series, or the first band file. The map takes its grid.</source>
<translation>Un ráster multibanda, una serie temporal o el primer archivo de banda. El mapa adopta su cuadrícula.</translation>
</message>
<message>
<source>More bands</source>
<translation>Más bandas</translation>
</message>
<message>
<source>Further rasters to stack, such as the other band files or the other dates. They may have any pixel size, extent and CRS.</source>
<translation>Otros rásteres que apilar, como los demás archivos de banda o las demás fechas. Pueden tener cualquier tamaño de píxel, extensión y SRC.</translation>
</message>
<message>
<source>Bands to use</source>
<translation>Bandas que usar</translation>
</message>
<message>
<source>Positions among all the imagery's bands as the log lists them, such as 1-4, 7. Leave it empty to use them all.</source>
<translation>Posiciones entre todas las bandas de las imágenes, tal como las enumera el registro; por ejemplo, 1-4, 7. Déjelo vacío para usarlas todas.</translation>
</message>
<message>
<source>VRT (*.vrt)</source>
<translation>VRT (*.vrt)</translation>
</message>
<message>
<source>Robust features</source>
<translation>Atributos robustos</translation>
</message>
<message>
<source>The virtual raster that the model was trained on.</source>
<translation>El ráster virtual con el que se entrenó el modelo.</translation>
</message>
<message>
<source>Landsat 8 or 9 (OLI)</source>
<translation>Landsat 8 o 9 (OLI)</translation>
</message>
<message>
<source>Landsat 4, 5 or 7 (TM, ETM+)</source>
<translation>Landsat 4, 5 o 7 (TM, ETM+)</translation>
</message>
<message>
<source>Sentinel-2</source>
<translation>Sentinel-2</translation>
</message>
<message>
<source>Landsat 4 or 5 (MSS)</source>
<translation>Landsat 4 o 5 (MSS)</translation>
</message>
<message>
<source>Landsat 1, 2 or 3 (MSS)</source>
<translation>Landsat 1, 2 o 3 (MSS)</translation>
</message>
<message>
<source>SPOT 6 or 7 (blue, green, red, NIR)</source>
<translation>SPOT 6 o 7 (azul, verde, rojo, NIR)</translation>
</message>
<message>
<source>WorldView-2 or 3</source>
<translation>WorldView-2 o 3</translation>
</message>
<message>
<source>PlanetScope</source>
<translation>PlanetScope</translation>
</message>
<message>
<source>RGB camera (red, green, blue, and any NIR)</source>
<translation>Cámara RGB (rojo, verde, azul y NIR, si lo hay)</translation>
</message>
<message>
<source>MicaSense RedEdge (blue, green, red, red edge, NIR)</source>
<translation>MicaSense RedEdge (azul, verde, rojo, borde rojo, NIR)</translation>
</message>
<message>
<source>DJI P4 Multispectral (blue, green, red, red edge, NIR)</source>
<translation>DJI P4 Multispectral (azul, verde, rojo, borde rojo, NIR)</translation>
</message>
<message>
<source>DJI Mavic 3M (green, red, red edge, NIR)</source>
<translation>DJI Mavic 3M (verde, rojo, borde rojo, NIR)</translation>
</message>
<message>
<source>Parrot Sequoia (green, red, red edge, NIR)</source>
<translation>Parrot Sequoia (verde, rojo, borde rojo, NIR)</translation>
</message>
<message>
<source>SPOT 6 or 7 (red, green, blue, NIR)</source>
<translation>SPOT 6 o 7 (rojo, verde, azul, NIR)</translation>
</message>
<message>
<source>Sensor</source>
<translation>Sensor</translation>
</message>
<message>
<source>Tells which band is which. It is needed only where the bands have no wavelengths and their names are ambiguous or missing.</source>
<translation>Indica qué banda es cuál. Solo hace falta cuando las bandas no tienen longitudes de onda y sus nombres son ambiguos o faltan.</translation>
</message>
<message>
<source>A virtual raster to apply the model to.</source>
<translation>Un ráster virtual al que aplicar el modelo.</translation>
</message>
<message>
<source>Training data</source>
<translation>Datos de entrenamiento</translation>
</message>
<message>
<source>Apply robust features</source>
<translation>Aplicar atributos robustos</translation>
</message>
<message>
<source>Gives another scene the features that 'Robust features' selected, so that a model trained on those can map it. It needs no labels.</source>
<translation>Da a otra escena los atributos que seleccionó 'Atributos robustos', para que un modelo entrenado con ellos pueda cartografiarla. No necesita etiquetas.</translation>
</message>
<message>
<source>The scene should hold the same kinds of land cover as the training scene, in any proportions. Bands of another sensor are found by their roles, such as red and near infrared.</source>
<translation>La escena debe contener los mismos tipos de cobertura que la de entrenamiento, en cualquier proporción. Las bandas de otro sensor se identifican por su función, como rojo e infrarrojo cercano.</translation>
</message>
<message>
<source>Spectracover models (*.scmodel)</source>
<translation>Modelos de Spectracover (*.scmodel)</translation>
</message>
<message>
<source>Model</source>
<translation>Modelo</translation>
</message>
<message>
<source>A .scmodel file saved by one of the classifiers.</source>
<translation>Un archivo .scmodel guardado por uno de los clasificadores.</translation>
</message>
<message>
<source>Dates</source>
<translation>Fechas</translation>
</message>
<message>
<source>For a time series whose files and bands do not say when they were taken: a date for each raster, each band or each equal run of bands, in their order, as 2023-04-10, 2023-05-25.</source>
<translation>Para una serie temporal cuyos archivos y bandas no indican cuándo se tomaron: una fecha por ráster, por banda o por cada tramo igual de bandas, en su orden, como 2023-04-10, 2023-05-25.</translation>
</message>
<message>
<source>Height model</source>
<translation>Modelo de alturas</translation>
</message>
<message>
<source>For a model that was trained with terrain.</source>
<translation>Para un modelo que se entrenó con el relieve.</translation>
</message>
<message>
<source>Segments, to classify whole objects</source>
<translation>Segmentos, para clasificar objetos enteros</translation>
</message>
<message>
<source>A raster with a number for each object, or their polygons, as from 'Segment into objects'. Each object then gets one class, and pixels outside them all become nodata.</source>
<translation>Un ráster con un número para cada objeto, o sus polígonos, como los de 'Segmentar en objetos'. Cada objeto recibe entonces una sola clase, y los píxeles fuera de todos ellos quedan sin datos.</translation>
</message>
<message>
<source>Re-estimate the classes' shares on this scene</source>
<translation>Reestimar las proporciones de las clases en esta escena</translation>
</message>
<message>
<source>Makes classes that are common here likelier, and rare ones less so. It needs a model that gives probabilities or votes. It raises overall accuracy if the samples show each class as it is here, and can lower it if they are purer than the scene or miss a class.</source>
<translation>Hace más probables las clases comunes aquí, y menos las raras. Requiere un modelo que dé probabilidades o votos. Aumenta la exactitud global si las muestras representan cada clase tal como es aquí, y puede reducirla si son más puras que la escena o les falta una clase.</translation>
</message>
<message>
<source>Refuse imagery whose values are on another scale</source>
<translation>Rechazar imágenes cuyos valores estén en otra escala</translation>
</message>
<message>
<source>Stops the run if the values are nothing like the training data's, as with digital numbers in place of reflectance. Turn it off for a scene that really is that different.</source>
<translation>Detiene la ejecución si los valores no se parecen en nada a los del entrenamiento, como niveles digitales en lugar de reflectancia. Desactívelo para una escena que de verdad sea tan distinta.</translation>
</message>
<message>
<source>Computing cluster (Dask scheduler)</source>
<translation>Clúster de cómputo (planificador de Dask)</translation>
</message>
<message>
<source>The address of a running Dask cluster, such as tcp://host:8786. Its workers need Spectracover, and must reach the imagery by the same path. Leave it empty to work on this machine.</source>
<translation>La dirección de un clúster de Dask en ejecución, como tcp://host:8786. Sus nodos de trabajo necesitan Spectracover y deben acceder a las imágenes por la misma ruta. Déjela vacía para trabajar en este equipo.</translation>
</message>
<message>
<source>Mask</source>
<translation>Máscara</translation>
</message>
<message>
<source>Map only inside these polygons, or where this raster is neither 0 nor nodata. Training data outside the mask are still used.</source>
<translation>Clasifica solo dentro de estos polígonos, o donde este ráster no es 0 ni sin datos. Los datos de entrenamiento fuera de la máscara se usan igualmente.</translation>
</message>
<message>
<source>Extent</source>
<translation>Extensión</translation>
</message>
<message>
<source>Crop the map to this rectangle. Training data outside it are still used.</source>
<translation>Recorta el mapa a este rectángulo. Los datos de entrenamiento fuera de él se usan igualmente.</translation>
</message>
<message>
<source>Cloud-Optimised GeoTIFF</source>
<translation>GeoTIFF optimizado para la nube</translation>
</message>
<message>
<source>Lays the rasters out for reading over the web. It takes a second pass over them.</source>
<translation>Organiza los rásteres para leerlos por la web. Requiere una segunda pasada sobre ellos.</translation>
</message>
<message>
<source>Land-cover map</source>
<translation>Mapa de cobertura del suelo</translation>
</message>
<message>
<source>A GeoTIFF with the class names and colours.</source>
<translation>Un GeoTIFF con los nombres y colores de las clases.</translation>
</message>
<message>
<source>Confidence</source>
<translation>Confianza</translation>
</message>
<message>
<source>Two bands: the probability, distance, angle or share of votes of the winning class, and its margin over the runner-up.</source>
<translation>Dos bandas: la probabilidad, la distancia, el ángulo o la proporción de votos de la clase ganadora, y su margen sobre la segunda.</translation>
</message>
<message>
<source>Class probabilities or scores</source>
<translation>Probabilidades o puntuaciones de las clases</translation>
</message>
<message>
<source>A band with the probability, distance, angle or share of votes for each class.</source>
<translation>Una banda con la probabilidad, la distancia, el ángulo o la proporción de votos para cada clase.</translation>
</message>
<message>
<source>Pixels unlike the training data</source>
<translation>Píxeles distintos de los datos de entrenamiento</translation>
</message>
<message>
<source>1 where a pixel lies further from every training sample than the samples lie from each other, and 0 elsewhere. The map is a guess there: look for clouds and missing classes.</source>
<translation>1 donde un píxel dista de todas las muestras de entrenamiento más de lo que estas distan entre sí, y 0 en el resto. Allí el mapa es una conjetura: busque nubes y clases que falten.</translation>
</message>
<message>
<source>Classify</source>
<translation>Clasificar</translation>
</message>
<message>
<source>Apply a saved model</source>
<translation>Aplicar un modelo guardado</translation>
</message>
<message>
<source>Maps a scene with a model that one of the classifiers saved. It needs no training data and no further Python packages.</source>
<translation>Clasifica una escena con un modelo guardado por uno de los clasificadores. No necesita datos de entrenamiento ni más paquetes de Python.</translation>
</message>
<message>
<source>The model's bands are found by wavelength or name, in any order. Bands without either must be as many as in training, in the same order. Imagery whose bands do not match, or whose values are on another scale, is refused.</source>
<translation>Las bandas del modelo se buscan por longitud de onda o por nombre, en cualquier orden. Si no tienen ninguno de los dos, deben ser tantas como en el entrenamiento y estar en el mismo orden. Se rechazan las imágenes cuyas bandas no coinciden o cuyos valores están en otra escala.</translation>
</message>
<message>
<source>A model of a time series takes any year's dates, however many, if they cover its season.</source>
<translation>Un modelo de una serie temporal admite fechas de cualquier año, sean cuantas sean, si cubren su temporada.</translation>
</message>
<message>
<source>Folder of scenes</source>
<translation>Carpeta de escenas</translation>
</message>
<message>
<source>Rasters, products or folders of band files, one for each scene.</source>
<translation>Rásteres, productos o carpetas de archivos de banda, uno por escena.</translation>
</message>
<message>
<source>Write confidence too</source>
<translation>Escribir también la confianza</translation>
</message>
<message>
<source>As SCENE_confidence.tif.</source>
<translation>Como SCENE_confidence.tif.</translation>
</message>
<message>
<source>Write class probabilities or scores too</source>
<translation>Escribir también las probabilidades o puntuaciones de las clases</translation>
</message>
<message>
<source>As SCENE_rules.tif.</source>
<translation>Como SCENE_rules.tif.</translation>
</message>
<message>
<source>Folder of maps</source>
<translation>Carpeta de mapas</translation>
</message>
<message>
<source>Each scene's map is written here as SCENE_map.tif.</source>
<translation>El mapa de cada escena se escribe aquí como SCENE_map.tif.</translation>
</message>
<message>
<source>Scenes mapped</source>
<translation>Escenas clasificadas</translation>
</message>
<message>
<source>Scenes that were already finished</source>
<translation>Escenas que ya estaban terminadas</translation>
</message>
<message>
<source>Apply a saved model to a folder</source>
<translation>Aplicar un modelo guardado a una carpeta</translation>
</message>
<message>
<source>Maps every scene in a folder with one saved model. A scene is a multiband raster, a Landsat or Sentinel-2 product, or a folder of band files.</source>
<translation>Clasifica todas las escenas de una carpeta con un modelo guardado. Una escena es un ráster multibanda, un producto Landsat o Sentinel-2, o una carpeta de archivos de banda.</translation>
</message>
<message>
<source>Each map is kept as soon as it is finished, and a bad scene does not hold up the others. A rerun skips the scenes whose maps were made from the same files, model and options.</source>
<translation>Cada mapa se guarda en cuanto se termina, y una escena defectuosa no detiene a las demás. Una nueva ejecución omite las escenas cuyos mapas se hicieron con los mismos archivos, modelo y opciones.</translation>
</message>
<message>
<source>Training features</source>
<translation>Objetos espaciales de entrenamiento</translation>
</message>
<message>
<source>Or a training raster</source>
<translation>O un ráster de entrenamiento</translation>
</message>
<message>
<source>Field with names for the training codes</source>
<translation>Campo con los nombres de los códigos de entrenamiento</translation>
</message>
<message>
<source>Code for 'no label' in the training data</source>
<translation>Código de 'sin etiqueta' en los datos de entrenamiento</translation>
</message>
<message>
<source>X field of a training table</source>
<translation>Campo X de una tabla de entrenamiento</translation>
</message>
<message>
<source>Y field of a training table</source>
<translation>Campo Y de una tabla de entrenamiento</translation>
</message>
<message>
<source>CRS of a training table</source>
<translation>SRC de una tabla de entrenamiento</translation>
</message>
<message>
<source>Group field</source>
<translation>Campo de macroclase</translation>
</message>
<message>
<source>The field that holds each class's group (macroclass), such as 'Forest' for conifers and broadleaves. The classes are trained apart and mapped as their group. Without it, any groups that were set in the dock are used; choose the class field here to map the classes instead.</source>
<translation>El campo que contiene la macroclase de cada clase, como 'Bosque' para coníferas y latifoliadas. Las clases se entrenan por separado y se cartografían como su macroclase. Sin él, se usan las macroclases definidas en el panel, si las hay; elija aquí el campo de clase para cartografiar las clases en su lugar.</translation>
</message>
<message>
<source>vegetation</source>
<translation>vegetación</translation>
</message>
<message>
<source>moisture</source>
<translation>humedad</translation>
</message>
<message>
<source>built-up</source>
<translation>área construida</translation>
</message>
<message>
<source>soil</source>
<translation>suelo</translation>
</message>
<message>
<source>burn</source>
<translation>área quemada</translation>
</message>
<message>
<source>RGB</source>
<translation>RGB</translation>
</message>
<message>
<source>water</source>
<translation>agua</translation>
</message>
<message>
<source>Add indices</source>
<translation>Añadir índices</translation>
</message>
<message>
<source>Such as NDVI, computed for each date. The model remembers them, and needs only the bands.</source>
<translation>Como el NDVI, calculados para cada fecha. El modelo los recuerda, y solo necesita las bandas.</translation>
</message>
<message>
<source>Add terrain from a height model</source>
<translation>Añadir el relieve de un modelo de alturas</translation>
</message>
<message>
<source>Elevation, slope and aspect, from heights in metres on any grid. A model that was trained with terrain needs a height model wherever it is applied.</source>
<translation>Elevación, pendiente y orientación, a partir de alturas en metros en cualquier cuadrícula. Un modelo entrenado con el relieve necesita un modelo de alturas dondequiera que se aplique.</translation>
</message>
<message>
<source>Fewest clear dates</source>
<translation>Mínimo de fechas despejadas</translation>
</message>
<message>
<source>In a time series, a pixel with fewer is nodata. Left empty, it is 2, or 3 from 12 dates on.</source>
<translation>En una serie temporal, un píxel con menos queda sin datos. Si se deja vacío, es 2, o 3 a partir de 12 fechas.</translation>
</message>
<message>
<source>Band roles</source>
<translation>Funciones de las bandas</translation>
</message>
<message>
<source>Sets bands by hand, by their positions as the log lists them: green=2, red=3, nir=4. The roles are ultrablue, blue, green, red, rededge, nir, swir1, swir2.</source>
<translation>Asigna las bandas a mano, por su posición en la lista del registro: green=2, red=3, nir=4. Las funciones son ultrablue, blue, green, red, rededge, nir, swir1, swir2.</translation>
</message>
<message>
<source>Reflectance scale</source>
<translation>Escala de la reflectancia</translation>
</message>
<message>
<source>Reflectance is the stored value times the scale, plus the offset. Left empty, it comes from the metadata, the product or the sensor, as the log states.</source>
<translation>La reflectancia es el valor almacenado por la escala, más el desplazamiento. Si se deja vacía, se toma de los metadatos, del producto o del sensor, como indica el registro.</translation>
</message>
<message>
<source>Reflectance offset</source>
<translation>Desplazamiento de la reflectancia</translation>
</message>
<message>
<source>Such as -0.1 for Sentinel-2 bands from 2022 on, or -0.2 for Landsat Collection 2 Level 2. Left empty, it is found like the scale.</source>
<translation>Por ejemplo, -0.1 para bandas de Sentinel-2 desde 2022, o -0.2 para Landsat Colección 2 Nivel 2. Si se deja vacío, se obtiene igual que la escala.</translation>
</message>
<message>
<source>Add features from a pretrained network</source>
<translation>Añadir atributos de una red preentrenada</translation>
</message>
<message>
<source>For aerial, drone and other fine imagery: a vision network describes the shapes and textures around each pixel. Its weights, up to 88 MB, are downloaded once from huggingface.co.</source>
<translation>Para imágenes aéreas, de dron y otras de alta resolución: una red de visión describe las formas y texturas en torno a cada píxel. Sus pesos, de hasta 88 MB, se descargan una sola vez de huggingface.co.</translation>
</message>
<message>
<source>Quick</source>
<translation>Rápida</translation>
</message>
<message>
<source>Pretrained network</source>
<translation>Red preentrenada</translation>
</message>
<message>
<source>The default is DINOv2 small. The quick one, ResNet-18, is for large mosaics: it takes a fifth of the time, and is less accurate.</source>
<translation>La predeterminada es DINOv2 small. La rápida, ResNet-18, es para mosaicos grandes: tarda la quinta parte, y es menos exacta.</translation>
</message>
<message>
<source>Folder of weights</source>
<translation>Carpeta de pesos</translation>
</message>
<message>
<source>A folder with the network's .safetensors file, to use in place of the download.</source>
<translation>Una carpeta con el archivo .safetensors de la red, para usarlo en lugar de descargarlo.</translation>
</message>
<message>
<source>Time for choosing (seconds, roughly)</source>
<translation>Tiempo para elegir (segundos, aproximado)</translation>
</message>
<message>
<source>With more time, the methods learn from more pixels and slower ones take part. Making the map comes on top. A faster computer makes the same choice sooner.</source>
<translation>Con más tiempo, los métodos aprenden de más píxeles y participan otros más lentos. La creación del mapa va aparte. Un equipo más rápido llega antes a la misma elección.</translation>
</message>
<message>
<source>Try spatial context</source>
<translation>Probar el contexto espacial</translation>
</message>
<message>
<source>Also try each pixel's surroundings, as far as the edges of its field. This helps where fields and stands are many pixels wide.</source>
<translation>Probar también el entorno de cada píxel, hasta los bordes de su parcela. Ayuda donde las parcelas y los rodales tienen muchos píxeles de ancho.</translation>
</message>
<message>
<source>Gap between training and test pixels</source>
<translation>Separación entre píxeles de entrenamiento y de prueba</translation>
</message>
<message>
<source>Neighbours are so alike that they would flatter a test, so no pixel this near to a test pixel is trained on. Left empty, it is half the distance from a typical pixel of the scene to the nearest label, from 2 to 12.</source>
<translation>Los vecinos se parecen tanto que inflarían el resultado de una prueba, así que no se entrena con ningún píxel tan cercano a uno de prueba. Si se deja vacío, es la mitad de la distancia de un píxel típico de la escena a la etiqueta más cercana, de 2 a 12.</translation>
</message>
<message>
<source>Random seed</source>
<translation>Semilla aleatoria</translation>
</message>
<message>
<source>The same seed gives the same result.</source>
<translation>La misma semilla da el mismo resultado.</translation>
</message>
<message>
<source>Two bands: the probability of the winning class, and its margin over the runner-up.</source>
<translation>Dos bandas: la probabilidad de la clase ganadora, y su margen sobre la segunda.</translation>
</message>
<message>
<source>A band with the probability for each class.</source>
<translation>Una banda con la probabilidad para cada clase.</translation>
</message>
<message>
<source>The trained model, to apply to other scenes.</source>
<translation>El modelo entrenado, para aplicarlo a otras escenas.</translation>
</message>
<message>
<source>Importance of bands, dates and features</source>
<translation>Importancia de bandas, fechas y atributos</translation>
</message>
<message>
<source>The accuracy lost when each is shuffled. It trains the model five more times.</source>
<translation>La exactitud que se pierde al permutar cada uno al azar. Entrena el modelo cinco veces más.</translation>
</message>
<message>
<source>Chart of importance</source>
<translation>Gráfico de importancia</translation>
</message>
<message>
<source>The same as a chart.</source>
<translation>Lo mismo en un gráfico.</translation>
</message>
<message>
<source>What was chosen and why, with the cross-validated accuracy of each class.</source>
<translation>Qué se eligió y por qué, con la exactitud de cada clase en validación cruzada.</translation>
</message>
<message>
<source>Cross-validated overall accuracy</source>
<translation>Exactitud global en validación cruzada</translation>
</message>
<message>
<source>Standard error of that accuracy</source>
<translation>Error estándar de esa exactitud</translation>
</message>
<message>
<source>What was chosen</source>
<translation>Qué se eligió</translation>
</message>
<message>
<source>Lowest accuracy to expect</source>
<translation>Exactitud mínima esperable</translation>
</message>
<message>
<source>Highest accuracy to expect</source>
<translation>Exactitud máxima esperable</translation>
</message>
<message>
<source>Classify automatically</source>
<translation>Clasificar automáticamente</translation>
</message>
<message>
<source>Tests extra trees, a neural network and a graph network on samples that they were not trained on (spatial cross-validation), and maps with their best weighted vote. It uses each pixel's surroundings as far as they help. The log and the report say what was chosen and why, and what accuracy to expect.</source>
<translation>Prueba árboles extra (extra trees), una red neuronal y una red sobre grafos en muestras con las que no se entrenaron (validación cruzada espacial), y clasifica con su mejor votación ponderada. Usa el entorno de cada píxel en la medida en que ayude. El registro y el informe dicen qué se eligió y por qué, y qué exactitud cabe esperar.</translation>
</message>
<message>
<source>Give the imagery, and training features with their class field or a training raster. Everything else has a good default. The map takes the colours of the training layer if that is categorised by the class field.</source>
<translation>Indique las imágenes, y objetos espaciales de entrenamiento con su campo de clase o un ráster de entrenamiento. Todo lo demás tiene un buen valor predeterminado. El mapa toma los colores de la capa de entrenamiento si está categorizada por el campo de clase.</translation>
</message>
<message>
<source>The log lists the training pixels of each class, whatever was left out and why, and the mapped areas. Check the map with the accuracy assessment, on other data than these.</source>
<translation>El registro muestra los píxeles de entrenamiento de cada clase, lo que se excluyó y por qué, y las áreas cartografiadas. Compruebe el mapa con la evaluación de la exactitud, usando datos distintos de estos.</translation>
</message>
<message>
<source>Spectral libraries (*.sli *.csv)</source>
<translation>Bibliotecas espectrales (*.sli *.csv)</translation>
</message>
<message>
<source>All files (*.*)</source>
<translation>Todos los archivos (*.*)</translation>
</message>
<message>
<source>Or a spectral library</source>
<translation>O una biblioteca espectral</translation>
</message>
<message>
<source>Reference spectra in an ENVI library or a CSV file, in place of training data. They are resampled to the imagery's bands.</source>
<translation>Espectros de referencia en una biblioteca ENVI o un archivo CSV, en lugar de datos de entrenamiento. Se remuestrean a las bandas de las imágenes.</translation>
</message>
<message>
<source>Class column of the library</source>
<translation>Columna de clase de la biblioteca</translation>
</message>
<message>
<source>By default the column named 'class' or, without one, each spectrum's name. An ENVI library's columns are in a CSV file of the same name.</source>
<translation>Por defecto, la columna llamada 'class' o, si no existe, el nombre de cada espectro. Las columnas de una biblioteca ENVI están en un archivo CSV del mismo nombre.</translation>
</message>
<message>
<source>Least share of matching bands</source>
<translation>Proporción mínima de bandas coincidentes</translation>
</message>
<message>
<source>Leave a pixel unclassified if its best class matches in a smaller share, from 0 to 1.</source>
<translation>Deja un píxel sin clasificar si su mejor clase coincide en una proporción menor, de 0 a 1.</translation>
</message>
<message>
<source>Give one number for all classes, a list in the order of the class codes (2; 3.5; 4), or names or codes with values (water=2; forest=3.5).</source>
<translation>Indique un número para todas las clases, una lista en el orden de los códigos de clase (2; 3.5; 4), o nombres o códigos con valores (water=2; forest=3.5).</translation>
</message>
<message>
<source>Keep one signature for each polygon</source>
<translation>Conservar una firma por polígono</translation>
</message>
<message>
<source>Compare pixels with the mean of each training feature instead of each class. This helps where a class has several kinds of spectrum, such as bright and dark roofs.</source>
<translation>Compara los píxeles con la media de cada objeto espacial de entrenamiento en lugar de la de cada clase. Ayuda cuando una clase tiene varios tipos de espectro, como tejados claros y oscuros.</translation>
</message>
<message>
<source>Context: smooth the imagery within fields, over these distances</source>
<translation>Contexto: suavizar las imágenes dentro de las parcelas, a estas distancias</translation>
</message>
<message>
<source>In pixels, such as 6, 30. The classifier then also sees each pixel's surroundings, as far as the edges of its field. It helps where fields are many pixels wide, and can harm elsewhere; automatic classification tests that for you.</source>
<translation>En píxeles, como 6, 30. El clasificador ve entonces también el entorno de cada píxel, hasta los bordes de su parcela. Ayuda donde las parcelas tienen muchos píxeles de ancho, y puede perjudicar en otros casos; la clasificación automática lo comprueba por usted.</translation>
</message>
<message>
<source>Context: smooth the map within fields, over this distance</source>
<translation>Contexto: suavizar el mapa dentro de las parcelas, a esta distancia</translation>
</message>
<message>
<source>In pixels, such as 6. Each pixel takes the class that is likeliest around it, as far as the imagery's edges. 0 turns it off.</source>
<translation>En píxeles, como 6. Cada píxel toma la clase más probable a su alrededor, sin cruzar los bordes visibles en las imágenes. 0 lo desactiva.</translation>
</message>
<message>
<source>Vote</source>
<translation>Votación</translation>
</message>
<message>
<source>Statistics</source>
<translation>Estadísticas</translation>
</message>
<message>
<source>Statistics and shape</source>
<translation>Estadísticas y forma</translation>
</message>
<message>
<source>With segments, classify each object by</source>
<translation>Con segmentos, clasificar cada objeto por</translation>
</message>
<message>
<source>In a vote, each object takes the commonest class of its pixels, which needs little training data. With statistics, the classifier learns from the mean, deviation and texture of whole objects, and with shape also from their size, compactness and elongation. That tells apart classes of one colour, and needs some dozens of objects for each.</source>
<translation>En una votación, cada objeto toma la clase más frecuente de sus píxeles, lo que requiere pocos datos de entrenamiento. Con estadísticas, el clasificador aprende de la media, la desviación y la textura de objetos enteros, y con forma también de su tamaño, compacidad y elongación. Así se distinguen clases de un mismo color, y hacen falta unas decenas de objetos por clase.</translation>
</message>
<message>
<source>Two bands: the share of matching bands of the winning class, and its margin over the runner-up.</source>
<translation>Dos bandas: la proporción de bandas coincidentes de la clase ganadora, y su margen sobre la segunda.</translation>
</message>
<message>
<source>Class scores, in place of probabilities</source>
<translation>Puntuaciones de las clases, en lugar de probabilidades</translation>
</message>
<message>
<source>A band with the share of matching bands for each class.</source>
<translation>Una banda con la proporción de bandas coincidentes para cada clase.</translation>
</message>
<message>
<source>Binary encoding</source>
<translation>Codificación binaria</translation>
</message>
<message>
<source>Codes each band as above or below its spectrum's own mean, and gives a pixel to the class whose code matches in most bands; of several such, to the nearest mean. It ignores brightness and small noise, and needs many bands to tell classes apart.</source>
<translation>Codifica cada banda según esté por encima o por debajo de la media de su espectro, y asigna el píxel a la clase cuyo código coincide en más bandas; si hay varias, a la de media más cercana. Ignora el brillo y el ruido leve, y necesita muchas bandas para distinguir las clases.</translation>
</message>
<message>
<source>Polygons in any CRS, such as districts or protected areas.</source>
<translation>Polígonos en cualquier SRC, como distritos o áreas protegidas.</translation>
</message>
<message>
<source>Class areas</source>
<translation>Áreas de las clases</translation>
</message>
<message>
<source>A row for each class.</source>
<translation>Una fila por clase.</translation>
</message>
<message>
<source>The areas as a chart.</source>
<translation>Las áreas en un gráfico.</translation>
</message>
<message>
<source>Refine and export</source>
<translation>Refinar y exportar</translation>
</message>
<message>
<source>Gives the pixels, hectares and percent of each class of a map. Hectares are true ground areas in any CRS. Percentages are of the mapped area, unclassified pixels included.</source>
<translation>Da los píxeles, las hectáreas y el porcentaje de cada clase de un mapa. Las hectáreas son áreas reales del terreno en cualquier SRC. Los porcentajes son del área cartografiada, incluidos los píxeles sin clasificar.</translation>
</message>
<message>
<source>With zones, the table has a row for each class in each zone. A zone holds the pixels whose centres it covers, and zones may overlap.</source>
<translation>Con zonas, la tabla tiene una fila por clase y zona. Una zona contiene los píxeles cuyos centros cubre, y las zonas pueden solaparse.</translation>
</message>
<message>
<source>These areas include the map's errors. The accuracy assessment adjusts for them.</source>
<translation>Estas áreas incluyen los errores del mapa. La evaluación de la exactitud los corrige.</translation>
</message>
<message>
<source>Classes</source>
<translation>Clases</translation>
</message>
<message>
<source>Names or codes, such as 'forest; shrub'. Leave it empty for every class.</source>
<translation>Nombres o códigos, como 'forest; shrub'. Déjelo vacío para usar todas las clases.</translation>
</message>
<message>
<source>Cell size</source>
<translation>Tamaño de celda</translation>
</message>
<message>
<source>In metres, or in whatever else the map's coordinates are in, such as degrees. Left empty, it is 10 pixels.</source>
<translation>En metros, o en la unidad que tengan las coordenadas del mapa, como grados. Si se deja vacío, es de 10 píxeles.</translation>
</message>
<message>
<source>Or the grid of this raster</source>
<translation>O la cuadrícula de este ráster</translation>
</message>
<message>
<source>The cover gets its extent, cells and CRS.</source>
<translation>La cobertura toma su extensión, sus celdas y su SRC.</translation>
</message>
<message>
<source>Count the chosen classes as one</source>
<translation>Contar las clases elegidas como una sola</translation>
</message>
<message>
<source>Gives one band and one species.</source>
<translation>Da una sola banda y una sola especie.</translation>
</message>
<message>
<source>Least cover for a presence</source>
<translation>Cobertura mínima para una presencia</translation>
</message>
<message>
<source>A cell gives a presence point if this share of it is of the class.</source>
<translation>Una celda da un punto de presencia si esta proporción de ella es de la clase.</translation>
</message>
<message>
<source>Least distance between points (m)</source>
<translation>Distancia mínima entre puntos (m)</translation>
</message>
<message>
<source>Thins the points of each class further than one to a cell.</source>
<translation>Ralea los puntos de cada clase más allá de uno por celda.</translation>
</message>
<message>
<source>Most points for each class</source>
<translation>Máximo de puntos por clase</translation>
</message>
<message>
<source>Drawn at random.</source>
<translation>Se eligen al azar.</translation>
</message>
<message>
<source>Least mapped share of a cell</source>
<translation>Proporción cartografiada mínima de una celda</translation>
</message>
<message>
<source>A cell is nodata if the map covers less of it than this.</source>
<translation>Una celda queda sin datos si el mapa cubre menos que esta proporción.</translation>
</message>
<message>
<source>Cover</source>
<translation>Cobertura</translation>
</message>
<message>
<source>A band for each class.</source>
<translation>Una banda por clase.</translation>
</message>
<message>
<source>Presence points</source>
<translation>Puntos de presencia</translation>
</message>
<message>
<source>At most one in a cell.</source>
<translation>Como máximo uno por celda.</translation>
</message>
<message>
<source>CSV files (*.csv)</source>
<translation>Archivos CSV (*.csv)</translation>
</message>
<message>
<source>Presence CSV</source>
<translation>CSV de presencias</translation>
</message>
<message>
<source>Species, longitude, latitude.</source>
<translation>Especie, longitud, latitud.</translation>
</message>
<message>
<source>Class cover and presence points</source>
<translation>Cobertura por clase y puntos de presencia</translation>
</message>
<message>
<source>Gives the cover of chosen classes, from 0 to 1, on a coarser grid. Use it as a habitat predictor, on the grid of your other predictors.</source>
<translation>Da la cobertura de las clases elegidas, de 0 a 1, en una cuadrícula más gruesa. Úsela como predictor de hábitat, en la cuadrícula de sus demás predictores.</translation>
</message>
<message>
<source>It can also give presence points: at most one in a cell, on the pixel of the class that is nearest to the cell's centre. They come as a layer, or as the CSV file of species, longitude and latitude (WGS 84) that distribution-modelling tools read.</source>
<translation>También puede dar puntos de presencia: como máximo uno por celda, en el píxel de la clase más cercano a su centro. Se entregan como capa o como el archivo CSV de especie, longitud y latitud (WGS 84) que leen las herramientas de modelado de distribución.</translation>
</message>
<message>
<source>Maximum likelihood</source>
<translation>Máxima verosimilitud</translation>
</message>
<message>
<source>Mahalanobis distance</source>
<translation>Distancia de Mahalanobis</translation>
</message>
<message>
<source>Minimum distance</source>
<translation>Mínima distancia</translation>
</message>
<message>
<source>Spectral angle</source>
<translation>Ángulo espectral</translation>
</message>
<message>
<source>Neural network</source>
<translation>Red neuronal</translation>
</message>
<message>
<source>Nearest neighbours (KNN)</source>
<translation>Vecinos más cercanos (KNN)</translation>
</message>
<message>
<source>Random forest</source>
<translation>Bosque aleatorio</translation>
</message>
<message>
<source>Support vector machine (SVM)</source>
<translation>Máquina de vectores de soporte (SVM)</translation>
</message>
<message>
<source>Parallelepiped</source>
<translation>Paralelepípedo</translation>
</message>
<message>
<source>Spectral information divergence</source>
<translation>Divergencia de información espectral</translation>
</message>
<message>
<source>Extra trees</source>
<translation>Árboles extra</translation>
</message>
<message>
<source>Methods</source>
<translation>Métodos</translation>
</message>
<message>
<source>With none chosen, all are compared.</source>
<translation>Si no se elige ninguno, se comparan todos.</translation>
</message>
<message>
<source>Ranking</source>
<translation>Orden de mérito</translation>
</message>
<message>
<source>A row for each method.</source>
<translation>Una fila por método.</translation>
</message>
<message>
<source>Accuracy by class (F1)</source>
<translation>Exactitud por clase (F1)</translation>
</message>
<message>
<source>A row for each method and class.</source>
<translation>Una fila por método y clase.</translation>
</message>
<message>
<source>Differences between methods</source>
<translation>Diferencias entre métodos</translation>
</message>
<message>
<source>A row for each pair of methods.</source>
<translation>Una fila por cada par de métodos.</translation>
</message>
<message>
<source>Cross-validated accuracy of the best method</source>
<translation>Exactitud del mejor método en validación cruzada</translation>
</message>
<message>
<source>Algorithm id of the best method</source>
<translation>Id del algoritmo del mejor método</translation>
</message>
<message>
<source>Compare classifiers</source>
<translation>Comparar clasificadores</translation>
</message>
<message>
<source>Ranks the classifiers on your own training data, and says which differences are real. Whole polygons, or blocks of points and label pixels, are held out in turn, so no method is tested on the neighbours of its training pixels.</source>
<translation>Ordena los clasificadores con sus propios datos de entrenamiento y dice qué diferencias son reales. Se reservan por turno polígonos enteros, o bloques de puntos y de píxeles etiquetados, de modo que ningún método se evalúa con los vecinos de sus píxeles de entrenamiento.</translation>
</message>
<message>
<source>The report also shows what a random split of the pixels would have claimed, and what position alone scores. With independent reference data, every method is tested on those too. To get a map from the best, use 'Classify automatically'.</source>
<translation>El informe muestra también lo que habría indicado una división aleatoria de los píxeles y lo que obtiene la posición por sí sola. Si hay datos de referencia independientes, cada método se evalúa también con ellos. Para obtener un mapa con el mejor, use 'Clasificar automáticamente'.</translation>
</message>
<message>
<source>Sample points</source>
<translation>Puntos de muestreo</translation>
</message>
<message>
<source>Such as those of the sampling design.</source>
<translation>Como los del diseño de muestreo.</translation>
</message>
<message>
<source>Answers</source>
<translation>Respuestas</translation>
</message>
<message>
<source>Layers, spreadsheets or Collect Earth Online's sample data. Their rows may be in any order, and some may be missing.</source>
<translation>Capas, hojas de cálculo o los datos de muestras (sample data) de Collect Earth Online. Sus filas pueden estar en cualquier orden, y pueden faltar algunas.</translation>
</message>
<message>
<source>Fields with labels</source>
<translation>Campos con etiquetas</translation>
</message>
<message>
<source>Only if they are not called 'reference': fields of the sample or of the answers, with semicolons between them. For Collect Earth Online, the survey question.</source>
<translation>Solo si no se llaman 'reference': campos de la muestra o de las respuestas, separados por punto y coma. Para Collect Earth Online, la pregunta de la encuesta.</translation>
</message>
<message>
<source>Its legend links codes to names.</source>
<translation>Su leyenda vincula los códigos con los nombres.</translation>
</message>
<message>
<source>Labelled points</source>
<translation>Puntos etiquetados</translation>
</message>
<message>
<source>Ready to assess.</source>
<translation>Listos para la evaluación.</translation>
</message>
<message>
<source>Agreement by class</source>
<translation>Acuerdo por clase</translation>
</message>
<message>
<source>Agreement</source>
<translation>Acuerdo</translation>
</message>
<message>
<source>Lower limit of the agreement</source>
<translation>Límite inferior del acuerdo</translation>
</message>
<message>
<source>Upper limit of the agreement</source>
<translation>Límite superior del acuerdo</translation>
</message>
<message>
<source>Points with a label</source>
<translation>Puntos con etiqueta</translation>
</message>
<message>
<source>Points to settle</source>
<translation>Puntos por resolver</translation>
</message>
<message>
<source>Compare interpreters</source>
<translation>Comparar intérpretes</translation>
</message>
<message>
<source>Reports how far two or more sets of labels for one sample agree, overall and by class, with 95% intervals. They may be fields of the sample, or other layers and files. Labels in the sample's own 'reference' field are one set, unless you name others of its fields.</source>
<translation>Informa de cuánto concuerdan dos o más conjuntos de etiquetas de una muestra, en total y por clase, con intervalos del 95%. Pueden ser campos de la muestra, u otras capas y archivos. Las etiquetas del campo 'reference' de la propia muestra son un conjunto, salvo que usted indique otros de sus campos.</translation>
</message>
<message>
<source>The output is the sample with the answers joined to it, and the points to settle marked.</source>
<translation>La salida es la muestra con las respuestas unidas y los puntos por resolver marcados.</translation>
</message>
<message>
<source>Maps</source>
<translation>Mapas</translation>
</message>
<message>
<source>Two or more rasters of class codes.</source>
<translation>Dos o más rásteres de códigos de clase.</translation>
</message>
<message>
<source>Class probabilities of each map</source>
<translation>Probabilidades de las clases de cada mapa</translation>
</message>
<message>
<source>In the order of the maps. Adds AUC, the Brier score and net reclassification improvement.</source>
<translation>En el orden de los mapas. Añade el AUC, la puntuación de Brier y la mejora neta de la reclasificación.</translation>
</message>
<message>
<source>A row for each map.</source>
<translation>Una fila por mapa.</translation>
</message>
<message>
<source>Differences between maps</source>
<translation>Diferencias entre mapas</translation>
</message>
<message>
<source>A row for each pair.</source>
<translation>Una fila por par.</translation>
</message>
<message>
<source>Overall accuracy of the best map</source>
<translation>Exactitud global del mejor mapa</translation>
</message>
<message>
<source>Compare maps</source>
<translation>Comparar mapas</translation>
</message>
<message>
<source>Ranks two or more maps on one reference, and says which differences are real. Use it to compare methods, sensors or dates. The maps may have different grids, CRSs and class codes.</source>
<translation>Ordena dos o más mapas según una misma referencia e indica qué diferencias son reales. Úselo para comparar métodos, sensores o fechas. Los mapas pueden tener distintas cuadrículas, SRC y códigos de clase.</translation>
</message>
<message>
<source>Only reference that lies on every map is used. Points that carry no design are counted alike. If you declare them stratified, put first the map that they were drawn from. Polygons and rasters are compared on the finest grid.</source>
<translation>Solo se usa la referencia que cae sobre todos los mapas. Los puntos sin diseño cuentan todos igual. Si los declara estratificados, ponga primero el mapa del que se extrajeron. Los polígonos y los rásteres se comparan en la cuadrícula más fina.</translation>
</message>
<message>
<source>A multiband raster, or the first band file.</source>
<translation>Un ráster multibanda, o el archivo de la primera banda.</translation>
</message>
<message>
<source>Imagery: more bands</source>
<translation>Imágenes: más bandas</translation>
</message>
<message>
<source>The other band files, on any grid.</source>
<translation>Los demás archivos de bandas, en cualquier cuadrícula.</translation>
</message>
<message>
<source>Water class</source>
<translation>Clase de agua</translation>
</message>
<message>
<source>Its name or code, or several with semicolons between. Left empty, it is the classes named for water, or 1 where the codes are 0 and 1. All others are land.</source>
<translation>Su nombre o código, o varios separados por punto y coma. Si se deja vacía, son las clases con nombre de agua, o 1 si los códigos son 0 y 1. Las demás son tierra.</translation>
</message>
<message>
<source>overall accuracy</source>
<translation>exactitud global</translation>
</message>
<message>
<source>kappa</source>
<translation>kappa</translation>
</message>
<message>
<source>gain over chance</source>
<translation>ganancia sobre el azar</translation>
</message>
<message>
<source>relative area error</source>
<translation>error relativo de área</translation>
</message>
<message>
<source>Rank by</source>
<translation>Ordenar por</translation>
</message>
<message>
<source>The gain over chance is the overall accuracy less that of a random map. Ties go to the smaller area error, and then to the higher accuracy.</source>
<translation>La ganancia sobre el azar es la exactitud global menos la de un mapa aleatorio. Los empates se deciden por el menor error de área, y luego por la mayor exactitud.</translation>
</message>
<message>
<source>Samples of water and land for nearest neighbours, other than the reference.</source>
<translation>Muestras de agua y tierra para vecinos más cercanos, distintas de la referencia.</translation>
</message>
<message>
<source>Training class field</source>
<translation>Campo de clase del entrenamiento</translation>
</message>
<message>
<source>Holds the class.</source>
<translation>Contiene la clase.</translation>
</message>
<message>
<source>Work only inside these polygons, or where this raster is neither 0 nor nodata.</source>
<translation>Trabajar solo dentro de estos polígonos, o donde este ráster no sea 0 ni sin datos.</translation>
</message>
<message>
<source>A row for each index and rule, best first.</source>
<translation>Una fila por índice y regla, de mejor a peor.</translation>
</message>
<message>
<source>The ranking, with a grid of indices and rules.</source>
<translation>El ranking, con una tabla de índices y reglas.</translation>
</message>
<message>
<source>Water and change</source>
<translation>Agua y cambios</translation>
</message>
<message>
<source>Compare water indices</source>
<translation>Comparar índices de agua</translation>
</message>
<message>
<source>Judges every water index that the bands allow, cut at zero, at Otsu's threshold and by nearest neighbours, against a reference. They are ranked by overall accuracy, kappa, gain over chance or relative area error.</source>
<translation>Evalúa frente a una referencia todos los índices de agua que permiten las bandas, cortados en cero, en el umbral de Otsu y por vecinos más cercanos. Se ordenan por exactitud global, kappa, ganancia sobre el azar o error relativo de área.</translation>
</message>
<message>
<source>A reference raster that is finer than the imagery is aggregated to its grid: a pixel is water if at least half of it is, and the true area comes from the fractions.</source>
<translation>Un ráster de referencia más fino que las imágenes se agrega a la cuadrícula de estas: un píxel es agua si lo es al menos su mitad, y el área real se obtiene de las fracciones.</translation>
</message>
<message>
<source>Without training samples, nearest neighbours learns from one half of the reference and is judged on the other, both ways round.</source>
<translation>Sin muestras de entrenamiento, la regla de vecinos más cercanos aprende de una mitad de la referencia y se evalúa con la otra, en ambos sentidos.</translation>
</message>
<message>
<source>Products or rasters</source>
<translation>Productos o rásteres</translation>
</message>
<message>
<source>Of any dates, tiles and CRSs.</source>
<translation>De cualquier fecha, tesela y SRC.</translation>
</message>
<message>
<source>Or a folder</source>
<translation>O una carpeta</translation>
</message>
<message>
<source>A folder of products, or of files with dates in their names.</source>
<translation>Una carpeta de productos, o de archivos con la fecha en el nombre.</translation>
</message>
<message>
<source>Or raster layers</source>
<translation>O capas ráster</translation>
</message>
<message>
<source>That are open in QGIS.</source>
<translation>Que estén abiertas en QGIS.</translation>
</message>
<message>
<source>Median</source>
<translation>Mediana</translation>
</message>
<message>
<source>Mean</source>
<translation>Media</translation>
</message>
<message>
<source>Percentile</source>
<translation>Percentil</translation>
</message>
<message>
<source>Greenest</source>
<translation>Más verde</translation>
</message>
<message>
<source>Latest</source>
<translation>Más reciente</translation>
</message>
<message>
<source>Statistic</source>
<translation>Estadístico</translation>
</message>
<message>
<source>The median passes over haze and shadows that a cloud mask missed. Greenest takes all the bands from the date with the highest NDVI, and latest from the last clear date.</source>
<translation>La mediana descarta la bruma y las sombras que la máscara de nubes no detectó. Más verde toma todas las bandas de la fecha con el mayor NDVI, y Más reciente, de la última fecha despejada.</translation>
</message>
<message>
<source>For that statistic: from 0, the darkest clear value, to 100, the brightest.</source>
<translation>Para ese estadístico: de 0, el valor despejado más oscuro, a 100, el más brillante.</translation>
</message>
<message>
<source>Whole span</source>
<translation>Todo el periodo</translation>
</message>
<message>
<source>Month</source>
<translation>Mes</translation>
</message>
<message>
<source>Season</source>
<translation>Estación</translation>
</message>
<message>
<source>Date</source>
<translation>Fecha</translation>
</message>
<message>
<source>Period</source>
<translation>Periodo</translation>
</message>
<message>
<source>By month, season or date, the result has all the bands for each, and is a time series itself. Seasons begin in March, June, September and December.</source>
<translation>Por mes, estación o fecha, el resultado tiene todas las bandas para cada uno, y es a su vez una serie temporal. Las estaciones empiezan en marzo, junio, septiembre y diciembre.</translation>
</message>
<message>
<source>By default, all that the scenes cover.</source>
<translation>De forma predeterminada, todo lo que cubren las escenas.</translation>
</message>
<message>
<source>Dates to leave out</source>
<translation>Fechas que omitir</translation>
</message>
<message>
<source>Such as 2023-04-10, 2023-05-25.</source>
<translation>Como 2023-04-10, 2023-05-25.</translation>
</message>
<message>
<source>Pixel size</source>
<translation>Tamaño de píxel</translation>
</message>
<message>
<source>In the units of the imagery's CRS. By default it is that of the finest band. Finer bands are averaged, and coarser ones repeated.</source>
<translation>En las unidades del SRC de las imágenes. Por defecto es el de la banda más fina. Las bandas más finas se promedian y las más gruesas se repiten.</translation>
</message>
<message>
<source>Mask clouds and their shadows</source>
<translation>Enmascarar las nubes y sus sombras</translation>
</message>
<message>
<source>Uses the QA_PIXEL, SCL or Fmask band, if there is one. Snow and water stay.</source>
<translation>Usa la banda QA_PIXEL, SCL o Fmask, si existe. La nieve y el agua se conservan.</translation>
</message>
<message>
<source>Subtract haze (dark-object subtraction)</source>
<translation>Restar la bruma (sustracción de objeto oscuro)</translation>
</message>
<message>
<source>For Level 1 products: lowers each band until its darkest pixels reflect 1%. It reads the whole scene once.</source>
<translation>Para productos de nivel 1: reduce cada banda hasta que sus píxeles más oscuros reflejan el 1%. Lee toda la escena una vez.</translation>
</message>
<message>
<source>Include thermal bands</source>
<translation>Incluir las bandas térmicas</translation>
</message>
<message>
<source>In kelvin at Level 2, and as radiance at Level 1.</source>
<translation>En kelvin en el nivel 2, y como radiancia en el nivel 1.</translation>
</message>
<message>
<source>Bands to stack</source>
<translation>Bandas que apilar</translation>
</message>
<message>
<source>Names or roles in the order wanted, such as 'B2 B3 B4 B8' or 'red nir'. By default, all that show the ground by reflected light.</source>
<translation>Nombres o funciones en el orden deseado, como 'B2 B3 B4 B8' o 'red nir'. Por defecto, todas las que muestran el terreno por luz reflejada.</translation>
</message>
<message>
<source>Scale of loose files</source>
<translation>Escala de los archivos sueltos</translation>
</message>
<message>
<source>For spectral bands that no product calibrates: reflectance is value × scale + offset. Sentinel-2's scale is 0.0001.</source>
<translation>Para bandas espectrales que ningún producto calibra: la reflectancia es valor × escala + desplazamiento. La escala de Sentinel-2 es 0.0001.</translation>
</message>
<message>
<source>Offset of loose files</source>
<translation>Desplazamiento de los archivos sueltos</translation>
</message>
<message>
<source>Added after the scale: -0.1 for Sentinel-2 files of baseline 04.00 or later that still carry their offset of 1,000.</source>
<translation>Se suma después de la escala: -0.1 para archivos Sentinel-2 de la línea base 04.00 o posterior que aún llevan su desplazamiento de 1000.</translation>
</message>
<message>
<source>Composite</source>
<translation>Compuesto</translation>
</message>
<message>
<source>A GeoTIFF, with nodata where no date is clear.</source>
<translation>Un GeoTIFF, sin datos donde ninguna fecha está despejada.</translation>
</message>
<message>
<source>Clear dates</source>
<translation>Fechas despejadas</translation>
</message>
<message>
<source>How many each pixel has, for each period.</source>
<translation>Cuántas tiene cada píxel, en cada periodo.</translation>
</message>
<message>
<source>Scenes used</source>
<translation>Escenas usadas</translation>
</message>
<message>
<source>Pixels with no clear date</source>
<translation>Píxeles sin ninguna fecha despejada</translation>
</message>
<message>
<source>Prepare imagery</source>
<translation>Preparar imágenes</translation>
</message>
<message>
<source>Makes one image without clouds from many dates, and mosaics neighbouring tiles. Each pixel gets a statistic of the dates on which it is clear.</source>
<translation>Crea una imagen sin nubes a partir de muchas fechas, y une en mosaico las teselas vecinas. Cada píxel recibe un estadístico de las fechas en que está despejado.</translation>
</message>
<message>
<source>Give Landsat or Sentinel-2 downloads, a file for each date, band files, or one stack of dated bands. Clouds are known from quality bands and from nodata. The result has the first scene's CRS and pixel size, and keeps the bands' names, wavelengths and units.</source>
<translation>Indique descargas de Landsat o Sentinel-2, un archivo por fecha, archivos de banda o una pila de bandas con fecha. Las nubes se reconocen por las bandas de calidad y los píxeles sin datos. El resultado tiene el SRC y el tamaño de píxel de la primera escena, y conserva los nombres, longitudes de onda y unidades de las bandas.</translation>
</message>
<message>
<source>Minimum noise fraction</source>
<translation>Fracción mínima de ruido</translation>
</message>
<message>
<source>Principal components</source>
<translation>Componentes principales</translation>
</message>
<message>
<source>How to condense the bands into components</source>
<translation>Cómo condensar las bandas en componentes</translation>
</message>
<message>
<source>Minimum noise fraction (MNF) puts the components that vary least between neighbours first, which suits smoothing. Principal components (PCA) put those that vary most first.</source>
<translation>La fracción mínima de ruido (MNF) pone primero los componentes que menos varían entre vecinos, lo que conviene para suavizar. Los componentes principales (PCA) ponen primero los que más varían.</translation>
</message>
<message>
<source>Number of components</source>
<translation>Número de componentes</translation>
</message>
<message>
<source>At most this many, and no more than there are bands.</source>
<translation>Como máximo esta cantidad, y no más que el número de bandas.</translation>
</message>
<message>
<source>Distances to smooth over, within fields (pixels)</source>
<translation>Distancias de suavizado, dentro de las parcelas (píxeles)</translation>
</message>
<message>
<source>For each distance, a copy of every component is smoothed within fields but not across their edges. Use a small one and one about as wide as a field, or 0 for none.</source>
<translation>Para cada distancia, se suaviza una copia de cada componente dentro de las parcelas, sin cruzar sus bordes. Use una pequeña y otra de aproximadamente el ancho de una parcela, o 0 para ninguna.</translation>
</message>
<message>
<source>Distances for the local mean and spread (pixels)</source>
<translation>Distancias para la media y la dispersión locales (píxeles)</translation>
</message>
<message>
<source>Such as 2, 7. Each adds the mean and standard deviation of the first 4 components in the square that reaches this far from the pixel.</source>
<translation>Como 2, 7. Cada una añade la media y la desviación estándar de los 4 primeros componentes en el cuadrado que llega a esa distancia del píxel.</translation>
</message>
<message>
<source>Distances for texture (GLCM, pixels)</source>
<translation>Distancias para la textura (GLCM, píxeles)</translation>
</message>
<message>
<source>Such as 5. Each adds the contrast, homogeneity, correlation and entropy of the brightness in the square that reaches this far from the pixel.</source>
<translation>Como 5. Cada una añade el contraste, la homogeneidad, la correlación y la entropía del brillo en el cuadrado que llega a esa distancia del píxel.</translation>
</message>
<message>
<source>Include the bands themselves</source>
<translation>Incluir las propias bandas</translation>
</message>
<message>
<source>Puts the imagery's bands before the features.</source>
<translation>Pone las bandas de las imágenes antes de los atributos.</translation>
</message>
<message>
<source>Edge threshold</source>
<translation>Umbral de borde</translation>
</message>
<message>
<source>The difference that counts as an edge, as a multiple of the typical difference between neighbouring pixels. Lower values keep fainter edges, and more noise.</source>
<translation>La diferencia que cuenta como borde, en múltiplos de la diferencia típica entre píxeles vecinos. Los valores más bajos conservan bordes más tenues, y más ruido.</translation>
</message>
<message>
<source>Scales of colour, texture and edges</source>
<translation>Escalas de color, textura y bordes</translation>
</message>
<message>
<source>Such as 6, for aerial and drone imagery. The first scale reaches 2 pixels, and each further one twice as far.</source>
<translation>Como 6, para imágenes aéreas y de dron. La primera escala alcanza 2 píxeles, y cada una de las siguientes, el doble.</translation>
</message>
<message>
<source>Context features</source>
<translation>Atributos de contexto</translation>
</message>
<message>
<source>A GeoTIFF with a named band for each feature.</source>
<translation>Un GeoTIFF con una banda con nombre por cada atributo.</translation>
</message>
<message>
<source>Describes each pixel by its surroundings. The result has the imagery's MNF or principal components, the same smoothed within fields over each distance and, on request, local statistics and texture. For the components alone, set the distances to smooth over to 0.</source>
<translation>Describe cada píxel por su entorno. El resultado tiene los componentes MNF o principales de las imágenes, los mismos suavizados dentro de las parcelas a cada distancia y, si se piden, estadísticas locales y textura. Para obtener solo los componentes, ponga en 0 las distancias de suavizado.</translation>
</message>
<message>
<source>Train any classifier on the result. Its model remembers how the features were made, so apply it to the raw bands of other scenes: do not run this tool on them.</source>
<translation>Entrene cualquier clasificador con el resultado. Su modelo recuerda cómo se hicieron los atributos, así que aplíquelo a las bandas originales de otras escenas: no ejecute esta herramienta sobre ellas.</translation>
</message>
<message>
<source>Context helps where fields are many pixels wide and can harm elsewhere. Judge it on reference data that lie further from the training data than the largest distance.</source>
<translation>El contexto ayuda donde las parcelas tienen muchos píxeles de ancho, y puede perjudicar en otros casos. Evalúelo con datos de referencia separados de los de entrenamiento por más que la mayor de las distancias.</translation>
</message>
<message>
<source>Corrections</source>
<translation>Correcciones</translation>
</message>
<message>
<source>Polygons in any CRS.</source>
<translation>Polígonos en cualquier SRC.</translation>
</message>
<message>
<source>Field with the right class</source>
<translation>Campo con la clase correcta</translation>
</message>
<message>
<source>The name or the code that the pixels in each polygon get.</source>
<translation>El nombre o el código que reciben los píxeles de cada polígono.</translation>
</message>
<message>
<source>Field with the class to replace</source>
<translation>Campo con la clase que reemplazar</translation>
</message>
<message>
<source>Only pixels of this class change. Where it is empty, all do.</source>
<translation>Solo cambian los píxeles de esta clase. Donde está vacío, cambian todos.</translation>
</message>
<message>
<source>Corrected map</source>
<translation>Mapa corregido</translation>
</message>
<message>
<source>Pixels changed</source>
<translation>Píxeles modificados</translation>
</message>
<message>
<source>Correct a map</source>
<translation>Corregir un mapa</translation>
</message>
<message>
<source>Writes a copy of a map in which polygons have corrected the classes. A polygon says 'this is Forest' or, with a class to replace, 'Cleared becomes Water in here'. The polygons act in the order of their layer, each on what the earlier ones left.</source>
<translation>Escribe una copia de un mapa con las clases corregidas mediante polígonos. Un polígono dice 'esto es Bosque' o, con una clase que reemplazar, 'aquí Desmonte pasa a ser Agua'. Los polígonos actúan en el orden de su capa, cada uno sobre lo que dejaron los anteriores.</translation>
</message>
<message>
<source>Classes are given by name or by code, and one that the map lacks is added. Pixels without data stay so, unless the class to replace is 'nodata'. The class 'nodata' erases.</source>
<translation>Las clases se indican por nombre o por código, y si el mapa no tiene alguna, se añade. Los píxeles sin datos siguen así, salvo que la clase que reemplazar sea 'nodata'. La clase 'nodata' borra.</translation>
</message>
<message>
<source>The map records its corrections. Smooth it first and assess it afterwards.</source>
<translation>El mapa registra sus correcciones. Suavícelo antes y evalúelo después.</translation>
</message>
<message>
<source>Size in pixels</source>
<translation>Tamaño en píxeles</translation>
</message>
<message>
<source>The side of the square scene.</source>
<translation>El lado de la escena cuadrada.</translation>
</message>
<message>
<source>Simulated image</source>
<translation>Imagen simulada</translation>
</message>
<message>
<source>Blue, green, red and three infrared bands.</source>
<translation>Azul, verde, rojo y tres bandas infrarrojas.</translation>
</message>
<message>
<source>Simulated training polygons</source>
<translation>Polígonos de entrenamiento simulados</translation>
</message>
<message>
<source>Up to twelve for each class.</source>
<translation>Hasta doce por clase.</translation>
</message>
<message>
<source>Simulated reference points</source>
<translation>Puntos de referencia simulados</translation>
</message>
<message>
<source>A simple random sample, which carries its design.</source>
<translation>Una muestra aleatoria simple, que lleva su diseño.</translation>
</message>
<message>
<source>Simulated true classes</source>
<translation>Clases verdaderas simuladas</translation>
</message>
<message>
<source>The class of every pixel.</source>
<translation>La clase de cada píxel.</translation>
</message>
<message>
<source>A cloudy year</source>
<translation>Un año nuboso</translation>
</message>
<message>
<source>A time series of twelve dates in place of one clear image. The classes follow their seasons, and clouds are nodata.</source>
<translation>Una serie temporal de doce fechas en lugar de una imagen despejada. Las clases siguen sus ciclos estacionales, y las nubes quedan sin datos.</translation>
</message>
<message>
<source>Example scene (simulated)</source>
<translation>Escena de ejemplo (simulada)</translation>
</message>
<message>
<source>Simulates a small landscape to try the classifiers and the accuracy assessment on. It has six bands of reflectance at 10 m, training polygons, and random reference points that keep clear of them. Both layers have the fields 'class' and 'code'.</source>
<translation>Simula un pequeño paisaje en el que probar los clasificadores y la evaluación de la exactitud. Tiene seis bandas de reflectancia a 10 m, polígonos de entrenamiento y puntos de referencia aleatorios que quedan fuera de ellos. Ambas capas tienen los campos 'class' y 'code'.</translation>
</message>
<message>
<source>This scene is simulated. Its accuracies say nothing about real imagery.</source>
<translation>Esta escena es simulada. Sus exactitudes no dicen nada sobre imágenes reales.</translation>
</message>
<message>
<source>Blind copy</source>
<translation>Copia ciega</translation>
</message>
<message>
<source>For one interpreter.</source>
<translation>Para un intérprete.</translation>
</message>
<message>
<source>Export a sample for an interpreter</source>
<translation>Exportar una muestra para un intérprete</translation>
</message>
<message>
<source>Writes a blind copy of a sample: each point's number and place, with empty fields for its class, an 'unsure' flag and a note. Nothing in it tells what the map says.</source>
<translation>Escribe una copia ciega de una muestra: el número y la ubicación de cada punto, con campos vacíos para su clase, una marca de duda ('unsure') y una nota. Nada en ella revela lo que dice el mapa.</translation>
</message>
<message>
<source>Save it as .csv for Collect Earth Online, .xlsx for a spreadsheet or .gpkg for QGIS. Keep the sample: the answers are joined back to it.</source>
<translation>Guárdela como .csv para Collect Earth Online, .xlsx para una hoja de cálculo o .gpkg para QGIS. Conserve la muestra: las respuestas se unen después a ella.</translation>
</message>
<message>
<source>Trees</source>
<translation>Árboles</translation>
</message>
<message>
<source>More trees give steadier votes, and take longer.</source>
<translation>Más árboles dan votos más estables, y tardan más.</translation>
</message>
<message>
<source>Fewest pixels in a leaf</source>
<translation>Mínimo de píxeles por hoja</translation>
</message>
<message>
<source>Larger leaves give a smoother map, which helps where some labels are wrong.</source>
<translation>Las hojas más grandes dan un mapa más suave, lo que ayuda si algunas etiquetas son erróneas.</translation>
</message>
<message>
<source>Greatest depth</source>
<translation>Profundidad máxima</translation>
</message>
<message>
<source>The most splits between a tree's root and a leaf. Left empty, trees grow in full.</source>
<translation>El máximo de divisiones entre la raíz de un árbol y una hoja. Si se deja vacío, los árboles crecen por completo.</translation>
</message>
<message>
<source>Bands tried at each split</source>
<translation>Bandas probadas en cada división</translation>
</message>
<message>
<source>Left empty, it is the square root of the number of bands.</source>
<translation>Si se deja vacío, es la raíz cuadrada del número de bandas.</translation>
</message>
<message>
<source>Proportional</source>
<translation>Proporcional</translation>
</message>
<message>
<source>Balanced</source>
<translation>Equilibrado</translation>
</message>
<message>
<source>Class weights</source>
<translation>Pesos de las clases</translation>
</message>
<message>
<source>Proportional lets every training pixel count alike, so classes with more pixels gain ground. Balanced lets every class count alike, which finds more of the rare ones.</source>
<translation>Proporcional hace que cada píxel de entrenamiento cuente igual, así que las clases con más píxeles ganan terreno. Equilibrado hace que cada clase cuente igual, lo que detecta mejor las raras.</translation>
</message>
<message>
<source>Most training pixels for one tree</source>
<translation>Máximo de píxeles de entrenamiento por árbol</translation>
</message>
<message>
<source>Each tree draws its own sample of at most this many, which bounds the time to train.</source>
<translation>Cada árbol toma su propia muestra de este tamaño como máximo, lo que limita el tiempo de entrenamiento.</translation>
</message>
<message>
<source>Two bands: the share of votes of the winning class, and its margin over the runner-up.</source>
<translation>Dos bandas: la proporción de votos de la clase ganadora, y su margen sobre la segunda.</translation>
</message>
<message>
<source>A band with the share of votes for each class.</source>
<translation>Una banda con la proporción de votos para cada clase.</translation>
</message>
<message>
<source>Grows many decision trees with random cuts, and lets them vote. Like a random forest, it needs no tuning and takes bands in any mix of units. It is often a little more accurate, and needs no further Python packages.</source>
<translation>Construye muchos árboles de decisión con cortes aleatorios, y los hace votar. Como un bosque aleatorio, no necesita ajustes y admite bandas en cualquier mezcla de unidades. Suele ser algo más exacto, y no necesita más paquetes de Python.</translation>
</message>
<message>
<source>By default, that of the mask.</source>
<translation>De forma predeterminada, la de la máscara.</translation>
</message>
<message>
<source>First date</source>
<translation>Primera fecha</translation>
</message>
<message>
<source>Such as 2023-05-31.</source>
<translation>Como 2023-05-31.</translation>
</message>
<message>
<source>Last date</source>
<translation>Última fecha</translation>
</message>
<message>
<source>Collection</source>
<translation>Colección</translation>
</message>
<message>
<source>Its id. Without a catalogue: sentinel-2-l2a (the default), sentinel-2-c1-l2a or landsat-c2-l2.</source>
<translation>Su id. Sin catálogo: sentinel-2-l2a (la predeterminada), sentinel-2-c1-l2a o landsat-c2-l2.</translation>
</message>
<message>
<source>Catalogue</source>
<translation>Catálogo</translation>
</message>
<message>
<source>The address of a STAC API, the name of a STAC connection in QGIS, or a file of saved items.</source>
<translation>La dirección de una API STAC, el nombre de una conexión STAC de QGIS o un archivo de ítems guardados.</translation>
</message>
<message>
<source>Most cloud (%)</source>
<translation>Nubosidad máxima (%)</translation>
</message>
<message>
<source>Scenes that the catalogue calls cloudier are left out.</source>
<translation>Se omiten las escenas que, según el catálogo, tienen más nubes.</translation>
</message>
<message>
<source>CRS of the extent</source>
<translation>SRC de la extensión</translation>
</message>
<message>
<source>By default its own or, if it has none, degrees of WGS 84.</source>
<translation>De forma predeterminada, el suyo o, si no tiene, grados de WGS 84.</translation>
</message>
<message>
<source>Scale</source>
<translation>Escala</translation>
</message>
<message>
<source>In place of the catalogue's: reflectance is value × scale + offset.</source>
<translation>En lugar de la del catálogo: la reflectancia es valor × escala + desplazamiento.</translation>
</message>
<message>
<source>Offset</source>
<translation>Desplazamiento</translation>
</message>
<message>
<source>Added after the scale.</source>
<translation>Se suma después de aplicar la escala.</translation>
</message>
<message>
<source>With their licences and credits.</source>
<translation>Con sus licencias y créditos.</translation>
</message>
<message>
<source>Credits</source>
<translation>Créditos</translation>
</message>
<message>
<source>Find imagery</source>
<translation>Buscar imágenes</translation>
</message>
<message>
<source>Fetches an image without clouds, or a time series, for an area and a span of dates. It searches a STAC catalogue on the internet, and reads only the pixels that it needs.</source>
<translation>Descarga una imagen sin nubes, o una serie temporal, para un área y un intervalo de fechas. Busca en un catálogo STAC en internet, y lee solo los píxeles que necesita.</translation>
</message>
<message>
<source>Sentinel-2 and Landsat need no account. The result is in reflectance, in the scenes' own CRS. A run that was interrupted goes on where it stopped.</source>
<translation>Sentinel-2 y Landsat no requieren cuenta. El resultado está en reflectancia, en el SRC propio de las escenas. Una ejecución interrumpida continúa donde se detuvo.</translation>
</message>
<message>
<source>Superpixel size (pixels)</source>
<translation>Tamaño del superpíxel (píxeles)</translation>
</message>
<message>
<source>The typical width of one. Keep it below that of the narrowest fields or crowns to map. Larger ones see further.</source>
<translation>El ancho típico de uno. Manténgalo por debajo del de las parcelas o copas más estrechas que quiera cartografiar. Los más grandes ven más lejos.</translation>
</message>
<message>
<source>Weight of a pixel's own spectrum</source>
<translation>Peso del espectro del propio píxel</translation>
</message>
<message>
<source>From 0, where only the superpixels count, to 1, where only the pixel does. If empty, it is a third, or more where the cover changes within superpixels.</source>
<translation>De 0, donde solo cuentan los superpíxeles, a 1, donde solo cuenta el píxel. Si se deja vacío, es un tercio, o más donde la cobertura cambia dentro de los superpíxeles.</translation>
</message>
<message>
<source>Attention heads</source>
<translation>Cabezas de atención</translation>
</message>
<message>
<source>Each weighs a superpixel's neighbours in its own way.</source>
<translation>Cada una pondera a su manera los vecinos de un superpíxel.</translation>
</message>
<message>
<source>Training steps</source>
<translation>Pasos de entrenamiento</translation>
</message>
<message>
<source>How many times the weights are updated.</source>
<translation>Cuántas veces se actualizan los pesos.</translation>
</message>
<message>
<source>Learn which neighbours matter</source>
<translation>Aprender qué vecinos importan</translation>
</message>
<message>
<source>Without attention, all of a superpixel's neighbours count alike.</source>
<translation>Sin atención, todos los vecinos de un superpíxel cuentan igual.</translation>
</message>
<message>
<source>Model interactions between neighbours</source>
<translation>Modelar las interacciones entre vecinos</translation>
</message>
<message>
<source>Adds the products of the messages of each pair of neighbours.</source>
<translation>Añade los productos de los mensajes de cada par de vecinos.</translation>
</message>
<message>
<source>Learn from unlabelled superpixels</source>
<translation>Aprender de los superpíxeles sin etiqueta</translation>
</message>
<message>
<source>Spreads the labels and the network's probabilities within fields, and trains on those too.</source>
<translation>Propaga las etiquetas y las probabilidades de la red dentro de las parcelas, y entrena también con ellas.</translation>
</message>
<message>
<source>Graph attention network</source>
<translation>Red de atención sobre grafos</translation>
</message>
<message>
<source>Divides the scene into superpixels and classifies each from itself, those that it touches and similar ones nearby, with a network that learns from labelled and unlabelled places. Each pixel's own spectrum then sharpens the borders. It gains most where fields or stands are many pixels wide and labels are few. Training needs SciPy; a saved model does not.</source>
<translation>Divide la escena en superpíxeles y clasifica cada uno a partir de sí mismo, de los que toca y de otros similares cercanos, con una red que aprende de lugares con y sin etiqueta. Después, el espectro de cada píxel afina los límites. Aporta más donde las parcelas o los rodales miden muchos píxeles de ancho y hay pocas etiquetas. El entrenamiento necesita SciPy; un modelo guardado, no.</translation>
</message>
<message>
<source>Places to suggest for more samples</source>
<translation>Lugares que sugerir para más muestras</translation>
</message>
<message>
<source>Spots that are unlike the samples so far, or in doubt between two classes.</source>
<translation>Sitios distintos de las muestras actuales, o dudosos entre dos clases.</translation>
</message>
<message>
<source>Features ranked by doubt</source>
<translation>Objetos espaciales ordenados por duda</translation>
</message>
<message>
<source>Each feature with the probability that its label is wrong.</source>
<translation>Cada objeto espacial con la probabilidad de que su etiqueta sea errónea.</translation>
</message>
<message>
<source>Places for more samples</source>
<translation>Lugares para más muestras</translation>
</message>
<message>
<source>Points where another sample would help most, each with its reason.</source>
<translation>Puntos donde otra muestra ayudaría más, cada uno con su motivo.</translation>
</message>
<message>
<source>Separability</source>
<translation>Separabilidad</translation>
</message>
<message>
<source>A row for each class and band.</source>
<translation>Una fila por clase y banda.</translation>
</message>
<message>
<source>ENVI spectral libraries (*.sli)</source>
<translation>Bibliotecas espectrales ENVI (*.sli)</translation>
</message>
<message>
<source>Class signatures</source>
<translation>Firmas de las clases</translation>
</message>
<message>
<source>Each class's mean spectrum, as a spectral library.</source>
<translation>El espectro medio de cada clase, como biblioteca espectral.</translation>
</message>
<message>
<source>Labels to check</source>
<translation>Etiquetas por revisar</translation>
</message>
<message>
<source>Jeffries-Matusita distance of the closest pair</source>
<translation>Distancia de Jeffries-Matusita del par más cercano</translation>
</message>
<message>
<source>Held-out error between the two most confused classes</source>
<translation>Error en muestras reservadas entre las dos clases que más se confunden</translation>
</message>
<message>
<source>Inspect training data</source>
<translation>Inspeccionar datos de entrenamiento</translation>
</message>
<message>
<source>Finds the faults in training data before they reach a map. The report shows each class's signature, how well each pair of classes separates, which bands matter, and which classes are thin, outnumbered or made of two kinds of spectrum.</source>
<translation>Encuentra los fallos de los datos de entrenamiento antes de que lleguen a un mapa. El informe muestra la firma de cada clase, cuánto se separa cada par de clases, qué bandas importan y qué clases son escasas, minoritarias o tienen dos tipos de espectro.</translation>
</message>
<message>
<source>The layer ranks the training features by how likely their label is wrong, and names the class that each resembles. Look at those marked 'check' on the imagery, and correct them in your own layer. A label raster is judged patch by patch.</source>
<translation>La capa ordena los objetos de entrenamiento por la probabilidad de que su etiqueta sea errónea, e indica a qué clase se parece cada uno. Mire sobre las imágenes los marcados con 'check' y corríjalos en su propia capa. Un ráster de etiquetas se evalúa mancha por mancha.</translation>
</message>
<message>
<source>Join answers to a sample</source>
<translation>Unir respuestas a una muestra</translation>
</message>
<message>
<source>Copies a sample, with its whole design, and fills in the labels that came back from its interpreters. Rows are matched by the points' numbers and checked by their places.</source>
<translation>Copia una muestra, con todo su diseño, y rellena las etiquetas que devolvieron sus intérpretes. Las filas se emparejan por los números de los puntos y se comprueban por su ubicación.</translation>
</message>
<message>
<source>Where labels differ, 'to_settle' is 1 and 'reference' has the commonest meanwhile. The dock leads through those points.</source>
<translation>Donde las etiquetas difieren, 'to_settle' es 1 y 'reference' tiene entretanto la más frecuente. El panel le guía por esos puntos.</translation>
</message>
<message>
<source>Clusters</source>
<translation>Grupos</translation>
</message>
<message>
<source>How many to find. Ask for more than the classes that you expect, and merge them afterwards.</source>
<translation>Cuántos buscar. Pida más que las clases que espera, y fusiónelos después.</translation>
</message>
<message>
<source>Give every band the same weight</source>
<translation>Dar el mismo peso a todas las bandas</translation>
</message>
<message>
<source>Divides each band by its standard deviation. Use it where the bands are in different units, such as reflectance and height. It is always on for added indices and terrain, and for long time series.</source>
<translation>Divide cada banda por su desviación estándar. Úselo cuando las bandas estén en unidades distintas, como reflectancia y altura. Siempre está activo con índices y relieve añadidos, y con series temporales largas.</translation>
</message>
<message>
<source>Random starts</source>
<translation>Inicios aleatorios</translation>
</message>
<message>
<source>Runs from different random centres. The one with the tightest clusters is kept.</source>
<translation>Ejecuciones desde distintos centros aleatorios. Se conserva la de grupos más compactos.</translation>
</message>
<message>
<source>Most iterations</source>
<translation>Máximo de iteraciones</translation>
</message>
<message>
<source>For each start. It ends earlier once the centres stop moving.</source>
<translation>Para cada inicio. Termina antes si los centros dejan de moverse.</translation>
</message>
<message>
<source>Largest distance</source>
<translation>Distancia máxima</translation>
</message>
<message>
<source>Leave a pixel unclassified if it lies further than this from its cluster's centre.</source>
<translation>Deja un píxel sin clasificar si dista más que esto del centro de su grupo.</translation>
</message>
<message>
<source>Two bands: the distance of the winning class, and its margin over the runner-up.</source>
<translation>Dos bandas: la distancia de la clase ganadora, y su margen sobre la segunda.</translation>
</message>
<message>
<source>A band with the distance for each class.</source>
<translation>Una banda con la distancia para cada clase.</translation>
</message>
<message>
<source>The clusters' centres, to apply to other scenes.</source>
<translation>Los centros de los grupos, para aplicarlos a otras escenas.</translation>
</message>
<message>
<source>K-means (unsupervised)</source>
<translation>K-medias (no supervisado)</translation>
</message>
<message>
<source>Groups pixels with similar spectra into clusters, without any training data. It shows what the imagery can tell apart, but a cluster is not a land-cover class until you have looked at it and named it.</source>
<translation>Reúne en grupos los píxeles de espectro similar, sin datos de entrenamiento. Muestra lo que las imágenes permiten distinguir, pero un grupo no es una clase de cobertura del suelo hasta que usted lo haya examinado y nombrado.</translation>
</message>
<message>
<source>The clusters are found in a random sample of the pixels inside the mask and the extent, and numbered from dark to bright. Every pixel then goes to the nearest centre. The log lists the centres and the mapped areas.</source>
<translation>Los grupos se buscan en una muestra aleatoria de los píxeles dentro de la máscara y la extensión, y se numeran de oscuro a claro. Luego cada píxel se asigna al centro más cercano. El registro enumera los centros y las áreas cartografiadas.</translation>
</message>
<message>
<source>Each point is labelled for the pixel of this map that it lies in.</source>
<translation>Cada punto se etiqueta para el píxel de este mapa en el que cae.</translation>
</message>
<message>
<source>Finer reference</source>
<translation>Referencia más fina</translation>
</message>
<message>
<source>Cover class</source>
<translation>Clase de cobertura</translation>
</message>
<message>
<source>A name or code in the reference. Leave it empty to take the commonest class.</source>
<translation>Un nombre o código de la referencia. Déjelo vacío para tomar la clase más frecuente.</translation>
</message>
<message>
<source>Cover threshold</source>
<translation>Umbral de cobertura</translation>
</message>
<message>
<source>The share of a map pixel, from 0 to 1, that the cover class must reach.</source>
<translation>La proporción de un píxel del mapa, de 0 a 1, que debe alcanzar la clase de cobertura.</translation>
</message>
<message>
<source>Label points from a finer raster</source>
<translation>Etiquetar puntos con un ráster más fino</translation>
</message>
<message>
<source>Labels sample points from a reference raster that is finer than the map. Each point stands for the map pixel that it lies in, and takes the commonest class there.</source>
<translation>Etiqueta puntos de muestreo a partir de un ráster de referencia más fino que el mapa. Cada punto representa el píxel del mapa en el que cae y toma la clase más frecuente en él.</translation>
</message>
<message>
<source>For a legend such as 'forest is at least 30% trees', name the cover class and its threshold. Pixels below the threshold take the commonest of the other classes.</source>
<translation>Para una leyenda como 'bosque es al menos un 30% de árboles', indique la clase de cobertura y su umbral. Los píxeles por debajo del umbral toman la más frecuente de las demás clases.</translation>
</message>
<message>
<source>The output is a copy of the points with the label in 'reference' and each class's share in 'ref_shares'. Points that already have a label keep it.</source>
<translation>La salida es una copia de los puntos con la etiqueta en 'reference' y la proporción de cada clase en 'ref_shares'. Los puntos que ya tienen etiqueta la conservan.</translation>
</message>
<message>
<source>They are put in order of date. Without dates, drag them into order.</source>
<translation>Se ordenan por fecha. Si no tienen fechas, arrástrelos para ordenarlos.</translation>
</message>
<message>
<source>One for each map, in the order of the list above, such as 2000, 2010 or 2020-06-30. Left empty, they are those of the maps' imagery, or those in the layers' or files' names.</source>
<translation>Una por mapa, en el orden de la lista anterior, como 2000, 2010 o 2020-06-30. Si se deja vacío, son las de las imágenes de los mapas, o las de los nombres de las capas o los archivos.</translation>
</message>
<message>
<source>Change map</source>
<translation>Mapa de cambios</translation>
</message>
<message>
<source>A class for each change, such as 'Forest to Crops'.</source>
<translation>Una clase por cada cambio, como 'Forest to Crops' (de bosque a cultivos).</translation>
</message>
<message>
<source>Table of changes (transitions)</source>
<translation>Tabla de cambios (transiciones)</translation>
</message>
<message>
<source>A row for each change from one class to another in each period, with its hectares.</source>
<translation>Una fila por cada cambio de una clase a otra en cada periodo, con sus hectáreas.</translation>
</message>
<message>
<source>Gain and loss</source>
<translation>Ganancias y pérdidas</translation>
</message>
<message>
<source>Each class's gain, loss, net change and annual rate in each period.</source>
<translation>La ganancia, la pérdida, el cambio neto y la tasa anual de cada clase en cada periodo.</translation>
</message>
<message>
<source>What became what (transition matrix)</source>
<translation>Qué pasó a ser qué (matriz de transición)</translation>
</message>
<message>
<source>Hectares, from the first date in rows to the last in columns.</source>
<translation>Hectáreas, de la primera fecha en las filas a la última en las columnas.</translation>
</message>
<message>
<source>Areas through time, a flow chart and the matrices.</source>
<translation>Las áreas a lo largo del tiempo, un diagrama de flujos y las matrices.</translation>
</message>
<message>
<source>Area that changed class (ha)</source>
<translation>Área que cambió de clase (ha)</translation>
</message>
<message>
<source>Share of the area that changed class</source>
<translation>Proporción del área que cambió de clase</translation>
</message>
<message>
<source>Land-cover change</source>
<translation>Cambio de cobertura del suelo</translation>
</message>
<message>
<source>Compares maps of two or more dates, and gives what changed into what. Classes are matched by name, or by code where they have no names, and the maps are put on the earliest one's grid.</source>
<translation>Compara mapas de dos o más fechas e indica qué se convirtió en qué. Las clases se emparejan por nombre, o por código si no tienen nombre, y los mapas se llevan a la cuadrícula del más antiguo.</translation>
</message>
<message>
<source>Only pixels that have a class on every date are compared, so clouds and gaps never count as change. The change map runs from the first date to the last.</source>
<translation>Solo se comparan los píxeles con clase en todas las fechas, así que las nubes y los huecos nunca cuentan como cambio. El mapa de cambios va de la primera fecha a la última.</translation>
</message>
<message>
<source>To turn its classes into a few, such as loss, gain and stable, use 'Merge and recode classes'.</source>
<translation>Para reducir sus clases a unas pocas, como pérdida, ganancia y estable, use 'Combinar y recodificar clases'.</translation>
</message>
<message>
<source>An error in either map shows as change. For areas adjusted for error, give the change map to the sampling design and then to the accuracy assessment.</source>
<translation>Un error en cualquiera de los mapas aparece como cambio. Para obtener áreas ajustadas por el error, pase el mapa de cambios al diseño de muestreo y luego a la evaluación de la exactitud.</translation>
</message>
<message>
<source>Leave a pixel unclassified if it lies further than this from its nearest class, in standard deviations. A typical pixel lies at about the square root of the number of bands.</source>
<translation>Deja un píxel sin clasificar si dista más que esto de su clase más cercana, en desviaciones estándar. Un píxel típico dista aproximadamente la raíz cuadrada del número de bandas.</translation>
</message>
<message>
<source>Two bands: the Mahalanobis distance of the winning class, and its margin over the runner-up.</source>
<translation>Dos bandas: la distancia de Mahalanobis de la clase ganadora, y su margen sobre la segunda.</translation>
</message>
<message>
<source>A band with the Mahalanobis distance for each class.</source>
<translation>Una banda con la distancia de Mahalanobis para cada clase.</translation>
</message>
<message>
<source>Gives a pixel to the class whose mean is nearest, measured in the spread that all classes share. It allows for correlated bands and for bands in different units, and needs fewer samples than maximum likelihood.</source>
<translation>Asigna el píxel a la clase de media más cercana, medida según la dispersión común a todas las clases. Tiene en cuenta las bandas correlacionadas y las de unidades distintas, y necesita menos muestras que la máxima verosimilitud.</translation>
</message>
<message>
<source>Minimum mapping unit</source>
<translation>Unidad mínima cartografiable</translation>
</message>
<message>
<source>The smallest patch to keep. Smaller ones join their largest neighbour. 0 keeps them all.</source>
<translation>La mancha más pequeña que se conserva. Las menores se unen a su vecina más grande. 0 las conserva todas.</translation>
</message>
<message>
<source>Pixels</source>
<translation>Píxeles</translation>
</message>
<message>
<source>Hectares</source>
<translation>Hectáreas</translation>
</message>
<message>
<source>Unit of the minimum</source>
<translation>Unidad del mínimo</translation>
</message>
<message>
<source>Hectares are rounded to the nearest number of pixels.</source>
<translation>Las hectáreas se redondean al número de píxeles más cercano.</translation>
</message>
<message>
<source>Polygons</source>
<translation>Polígonos</translation>
</message>
<message>
<source>One for each patch.</source>
<translation>Uno por mancha.</translation>
</message>
<message>
<source>Map to polygons</source>
<translation>Mapa a polígonos</translation>
</message>
<message>
<source>Gives a polygon for each patch of a map, with the code and the name of its class and its hectares. Hectares are true ground areas in any CRS, and add up to the class areas.</source>
<translation>Da un polígono por cada mancha de un mapa, con el código y el nombre de su clase y sus hectáreas. Las hectáreas son áreas reales del terreno en cualquier SRC, y suman las áreas de las clases.</translation>
</message>
<message>
<source>The outlines follow the pixels, and leave neither gaps nor overlaps. A speckled map gives very many polygons: set a minimum mapping unit, or smooth the map first.</source>
<translation>Los contornos siguen los píxeles, y no dejan huecos ni solapes. Un mapa con efecto de sal y pimienta da muchísimos polígonos: fije una unidad mínima cartografiable, o suavice antes el mapa.</translation>
</message>
<message>
<source>Index</source>
<translation>Índice</translation>
</message>
<message>
<source>Left empty, it is MNDWI, or NDWI if there is no short-wave infrared band.</source>
<translation>Si se deja vacío, es MNDWI, o NDWI si no hay banda de infrarrojo de onda corta.</translation>
</message>
<message>
<source>Otsu's threshold</source>
<translation>Umbral de Otsu</translation>
</message>
<message>
<source>Zero</source>
<translation>Cero</translation>
</message>
<message>
<source>Nearest neighbours</source>
<translation>Vecinos más cercanos</translation>
</message>
<message>
<source>Rule to tell water from land</source>
<translation>Regla para distinguir el agua de la tierra</translation>
</message>
<message>
<source>Otsu's threshold adapts to the scene, and is used only where it parts water from land. Zero is the textbook cut, for reflectance. Nearest neighbours learns the cut from samples.</source>
<translation>El umbral de Otsu se adapta a la escena y solo se usa si separa el agua de la tierra. Cero es el corte clásico, para reflectancia. Vecinos más cercanos aprende el corte a partir de muestras.</translation>
</message>
<message>
<source>Or a threshold of your own</source>
<translation>O un umbral propio</translation>
</message>
<message>
<source>Water is above this value of the index, whatever the rule.</source>
<translation>Es agua lo que supera este valor del índice, sea cual sea la regla.</translation>
</message>
<message>
<source>Water mask</source>
<translation>Máscara de agua</translation>
</message>
<message>
<source>1 for water and 0 for land.</source>
<translation>1 para agua y 0 para tierra.</translation>
</message>
<message>
<source>Water polygons</source>
<translation>Polígonos de agua</translation>
</message>
<message>
<source>One for each body of water, with its hectares.</source>
<translation>Uno por cuerpo de agua, con sus hectáreas.</translation>
</message>
<message>
<source>The area, and the index's histogram with the cut.</source>
<translation>El área y el histograma del índice con el corte.</translation>
</message>
<message>
<source>Area of water (ha)</source>
<translation>Área de agua (ha)</translation>
</message>
<message>
<source>Share of the area that is water</source>
<translation>Proporción del área que es agua</translation>
</message>
<message>
<source>Index value above which a pixel is water</source>
<translation>Valor del índice por encima del cual un píxel es agua</translation>
</message>
<message>
<source>Map water</source>
<translation>Cartografiar el agua</translation>
</message>
<message>
<source>Maps open water from a water index, with no training. The mask is 1 for water and 0 for land.</source>
<translation>Cartografía las aguas abiertas a partir de un índice de agua, sin entrenamiento. La máscara vale 1 para agua y 0 para tierra.</translation>
</message>
<message>
<source>By default it cuts MNDWI, or NDWI if there is no short-wave infrared band, at Otsu's threshold. The cut is kept only if it parts water from land, so a dry scene stays dry and an all-water scene stays water.</source>
<translation>Por defecto corta el MNDWI, o el NDWI si no hay banda de infrarrojo de onda corta, en el umbral de Otsu. El corte solo se conserva si separa el agua de la tierra, de modo que una escena seca sigue seca y una toda de agua sigue siendo agua.</translation>
</message>
<message>
<source>Bright snow and cloud then count as land. Deep shadow looks like water to every index, so mask it. Training samples are needed only for the rule 'nearest neighbours'.</source>
<translation>La nieve y las nubes brillantes cuentan entonces como tierra. La sombra profunda parece agua en todos los índices, así que enmascárela. Solo la regla 'vecinos más cercanos' necesita muestras de entrenamiento.</translation>
</message>
<message>
<source>Equal</source>
<translation>Igual</translation>
</message>
<message>
<source>Prior probabilities</source>
<translation>Probabilidades a priori</translation>
</message>
<message>
<source>With equal priors, how much you drew of a class moves no boundary. Proportional priors follow the number of training pixels, which suits a random sample of the scene.</source>
<translation>Con probabilidades a priori iguales, cuánto haya dibujado de una clase no mueve ninguna frontera. Las proporcionales siguen el número de píxeles de entrenamiento, lo que conviene a una muestra aleatoria de la escena.</translation>
</message>
<message>
<source>Or your own prior probabilities</source>
<translation>O probabilidades a priori propias</translation>
</message>
<message>
<source>Each class's expected share of the scene, in any unit. These replace the choice above.</source>
<translation>La proporción esperada de cada clase en la escena, en cualquier unidad. Sustituyen a la opción anterior.</translation>
</message>
<message>
<source>Reject probability</source>
<translation>Probabilidad de rechazo</translation>
</message>
<message>
<source>Leave a pixel unclassified if fewer than this share of its class's pixels would lie as far from the class mean. 0 classifies every pixel; 0.001 is a mild limit.</source>
<translation>Deja un píxel sin clasificar si la proporción de píxeles de su clase que quedarían tan lejos de la media es menor que esta. 0 clasifica todos los píxeles; 0.001 es un límite suave.</translation>
</message>
<message>
<source>Models each class as a normal distribution and gives a pixel to the likeliest class. It is the usual first choice where each class has one kind of spectrum. Covariances are regularised, more so with few samples, so it also works with those or with hundreds of bands.</source>
<translation>Modela cada clase como una distribución normal y asigna el píxel a la clase más probable. Es la primera opción habitual cuando cada clase tiene un solo tipo de espectro. Las covarianzas se regularizan, más cuanto menos muestras hay, por lo que también funciona con pocas muestras o cientos de bandas.</translation>
</message>
<message>
<source>Leave a pixel unclassified if it lies further than this from its nearest class, in the image's units after any scale and offset. With mixed units, in those of the first band.</source>
<translation>Deja un píxel sin clasificar si dista más que esto de su clase más cercana, en las unidades de la imagen tras aplicar la escala y el desplazamiento. Con unidades mezcladas, en las de la primera banda.</translation>
</message>
<message>
<source>Gives a pixel to the class whose mean spectrum is nearest. It is the simplest method and works from one pixel a class, but it ignores the spread of the classes. Bands in mixed units are put on one scale.</source>
<translation>Asigna un píxel a la clase cuyo espectro medio está más cerca. Es el método más simple y funciona desde un píxel por clase, pero ignora la dispersión de las clases. Las bandas en unidades distintas se llevan a una misma escala.</translation>
</message>
<message>
<source>Neighbours</source>
<translation>Vecinos</translation>
</message>
<message>
<source>How many training pixels vote. More give a smoother map, but outvote small classes.</source>
<translation>Cuántos píxeles de entrenamiento votan. Más dan un mapa más suave, pero dejan en minoría a las clases pequeñas.</translation>
</message>
<message>
<source>Uniform</source>
<translation>Uniforme</translation>
</message>
<message>
<source>Distance</source>
<translation>Distancia</translation>
</message>
<message>
<source>Votes</source>
<translation>Votos</translation>
</message>
<message>
<source>Uniform votes count alike. Distance votes count by one over the distance.</source>
<translation>Los votos uniformes cuentan igual. Los votos por distancia cuentan según el inverso de la distancia.</translation>
</message>
<message>
<source>Most training pixels</source>
<translation>Máximo de píxeles de entrenamiento</translation>
</message>
<message>
<source>Beyond this number a random sample is used, because the time to map grows with it.</source>
<translation>Por encima de este número se usa una muestra aleatoria, porque el tiempo de clasificación crece con él.</translation>
</message>
<message>
<source>Gives a pixel the class that most of its nearest training pixels have, on standardised bands. It assumes nothing about the shape of a class, and is the slowest method. The search is exact. A tied vote goes to the class with the nearest pixel, and of equally distant pixels, those of the lower class code come first.</source>
<translation>Asigna al píxel la clase mayoritaria entre sus píxeles de entrenamiento más cercanos, con las bandas estandarizadas. No supone nada sobre la forma de las clases, y es el método más lento. La búsqueda es exacta. Un empate se resuelve a favor de la clase con el píxel más cercano y, entre píxeles equidistantes, van primero los de menor código de clase.</translation>
</message>
<message>
<source>Hidden layers</source>
<translation>Capas ocultas</translation>
</message>
<message>
<source>The number of units in each hidden layer, such as 64 or 64; 32.</source>
<translation>El número de unidades de cada capa oculta, como 64 o 64; 32.</translation>
</message>
<message>
<source>Most epochs</source>
<translation>Máximo de épocas</translation>
</message>
<message>
<source>Passes over the training pixels. Training stops earlier once the loss no longer falls.</source>
<translation>Pasadas por los píxeles de entrenamiento. El entrenamiento termina antes si la pérdida deja de bajar.</translation>
</message>
<message>
<source>Learning rate</source>
<translation>Tasa de aprendizaje</translation>
</message>
<message>
<source>The step size of the Adam optimiser.</source>
<translation>El tamaño de paso del optimizador Adam.</translation>
</message>
<message>
<source>Weight penalty</source>
<translation>Penalización de los pesos</translation>
</message>
<message>
<source>The L2 penalty on the weights, set against the loss summed over all training pixels. Higher values give smoother boundaries.</source>
<translation>La penalización L2 de los pesos, frente a la pérdida sumada sobre todos los píxeles de entrenamiento. Los valores más altos dan fronteras más suaves.</translation>
</message>
<message>
<source>Trains a multilayer perceptron by back-propagation on standardised bands. It learns boundaries of any shape, so it suits mixed classes, and it is often the most accurate method where samples are plentiful.</source>
<translation>Entrena un perceptrón multicapa por retropropagación con las bandas estandarizadas. Aprende fronteras de cualquier forma, así que sirve para clases mixtas, y suele ser el método más exacto cuando abundan las muestras.</translation>
</message>
<message>
<source>Standard deviations from the mean</source>
<translation>Desviaciones estándar desde la media</translation>
</message>
<message>
<source>How far a box reaches to either side in every band. Classes that are not named get 3.</source>
<translation>Cuánto se extiende una caja a cada lado en cada banda. Las clases no indicadas reciben 3.</translation>
</message>
<message>
<source>Two bands: the membership of the winning class, and its margin over the runner-up.</source>
<translation>Dos bandas: la pertenencia de la clase ganadora, y su margen sobre la segunda.</translation>
</message>
<message>
<source>A band with the membership for each class.</source>
<translation>Una banda con la pertenencia para cada clase.</translation>
</message>
<message>
<source>Draws a box around each class's mean, so many standard deviations wide in every band. A pixel in several boxes goes to the nearest mean, and one in none is left unclassified. It shows what the training data do not cover, but is seldom the most accurate method.</source>
<translation>Traza una caja alrededor de la media de cada clase, de tantas desviaciones estándar en cada banda. Un píxel que cae en varias cajas va a la media más cercana, y el que no cae en ninguna queda sin clasificar. Muestra lo que los datos de entrenamiento no cubren, pero rara vez es el método más exacto.</translation>
</message>
<message>
<source>Grows many decision trees, each on its own random sample, and lets them vote. It needs no tuning, takes bands in any mix of units, and copes with classes that have several kinds of spectrum. Training needs scikit-learn; a saved model does not.</source>
<translation>Construye muchos árboles de decisión, cada uno con su propia muestra aleatoria, y los hace votar. No necesita ajuste, admite bandas en cualquier mezcla de unidades y maneja clases con varios tipos de espectro. El entrenamiento necesita scikit-learn; un modelo guardado, no.</translation>
</message>
<message>
<source>Class table</source>
<translation>Tabla de clases</translation>
</message>
<message>
<source>A row for each class to change.</source>
<translation>Una fila por cada clase que cambiar.</translation>
</message>
<message>
<source>Recoded map</source>
<translation>Mapa recodificado</translation>
</message>
<message>
<source>With its legend, and a record of the recoding.</source>
<translation>Con su leyenda, y un registro de la recodificación.</translation>
</message>
<message>
<source>Classes of the new map</source>
<translation>Clases del nuevo mapa</translation>
</message>
<message>
<source>Merge and recode classes</source>
<translation>Combinar y recodificar clases</translation>
</message>
<message>
<source>Merges, renames and renumbers the classes of a map from any program. In the table, 'from' is a class of the map and 'to' is what it becomes, each by name or by code. Classes that you do not list stay as they are.</source>
<translation>Combina, renombra y renumera las clases de un mapa de cualquier programa. En la tabla, 'from' es una clase del mapa y 'to' es lo que pasa a ser, cada una por nombre o por código. Las clases que no incluya quedan como están.</translation>
</message>
<message>
<source>In 'to', write nodata to remove a class, or 1=crop to give both a code and a name.</source>
<translation>En 'to', escriba nodata para quitar una clase, o 1=cultivo para dar a la vez un código y un nombre.</translation>
</message>
<message>
<source>In 'from', a star stands for any text, and a star alone for all other classes. Three rows simplify a change map: 'Forest to *' becomes loss, '* to Forest' gain, and '*' stable.</source>
<translation>En 'from', un asterisco representa cualquier texto, y un asterisco solo, todas las demás clases. Tres filas simplifican un mapa de cambios: 'Bosque to *' pasa a ser pérdida, '* to Bosque' ganancia, y '*' estable.</translation>
</message>
<message>
<source>Target scene</source>
<translation>Escena de destino</translation>
</message>
<message>
<source>The scene that the model is meant for. It needs no labels.</source>
<translation>La escena a la que se destina el modelo. No necesita etiquetas.</translation>
</message>
<message>
<source>More bands of the target</source>
<translation>Más bandas de la escena de destino</translation>
</message>
<message>
<source>As for the imagery.</source>
<translation>Igual que para las imágenes.</translation>
</message>
<message>
<source>Features to keep in any case</source>
<translation>Atributos que conservar siempre</translation>
</message>
<message>
<source>Features that you know to matter, however unstable. Separate names by commas: a band's name, number or role (B4, 3, nir), matched(B4), dark(B4), ND(B8, B4), NDVI, NDWI, MNDWI, NDMI, NBR, or a whole kind: band, matched, dark. A matched band is rescaled to look like the training scene's, a dark one has its haze subtracted, and ND is a normalised difference.</source>
<translation>Atributos que usted sabe que importan, por inestables que sean. Separe los nombres con comas: el nombre, número o función de una banda (B4, 3, nir), matched(B4), dark(B4), ND(B8, B4), NDVI, NDWI, MNDWI, NDMI, NBR, o un tipo entero: band, matched, dark. Una banda matched se reescala para parecerse a la de la escena de entrenamiento, a una dark se le resta la bruma, y ND es una diferencia normalizada.</translation>
</message>
<message>
<source>Features to leave out</source>
<translation>Atributos que excluir</translation>
</message>
<message>
<source>Features that you know will differ in the other scene. A band takes with it all that is made from it. Separate names by commas: a band's name, number or role (B4, 3, nir), matched(B4), dark(B4), ND(B8, B4), NDVI, NDWI, MNDWI, NDMI, NBR, or a whole kind: band, matched, dark. A matched band is rescaled to look like the training scene's, a dark one has its haze subtracted, and ND is a normalised difference. ND alone stands for them all.</source>
<translation>Atributos que usted sabe que serán distintos en la otra escena. Una banda arrastra consigo todo lo que se calcula con ella. Separe los nombres con comas: el nombre, número o función de una banda (B4, 3, nir), matched(B4), dark(B4), ND(B8, B4), NDVI, NDWI, MNDWI, NDMI, NBR, o un tipo entero: band, matched, dark. Una banda matched se reescala para parecerse a la de la escena de entrenamiento, a una dark se le resta la bruma, y ND es una diferencia normalizada. ND por sí solo las representa a todas.</translation>
</message>
<message>
<source>Least stability of a feature (0 to 1)</source>
<translation>Estabilidad mínima de un atributo (0 a 1)</translation>
</message>
<message>
<source>At 1, the simulated changes leave a feature exactly as it was. Lower it to keep more features. Stability is the lower 95% bound of the intraclass correlation (ICC).</source>
<translation>Con 1, los cambios simulados dejan un atributo exactamente como estaba. Redúzcala para conservar más atributos. La estabilidad es el límite inferior al 95% de la correlación intraclase (ICC).</translation>
</message>
<message>
<source>Strength of the simulated changes</source>
<translation>Intensidad de los cambios simulados</translation>
</message>
<message>
<source>Multiplies them all. With a target scene, it multiplies the variation around what was measured.</source>
<translation>Las multiplica todas. Con una escena de destino, multiplica la variación en torno a lo medido.</translation>
</message>
<message>
<source>Support vector machine</source>
<translation>Máquina de vectores de soporte</translation>
</message>
<message>
<source>Classifier for the report</source>
<translation>Clasificador para el informe</translation>
</message>
<message>
<source>It measures accuracy before and after, and has no part in the selection.</source>
<translation>Mide la exactitud antes y después, y no interviene en la selección.</translation>
</message>
<message>
<source>Sensor of the target scene</source>
<translation>Sensor de la escena de destino</translation>
</message>
<message>
<source>A virtual raster to train on.</source>
<translation>Un ráster virtual con el que entrenar.</translation>
</message>
<message>
<source>Robust features of the target</source>
<translation>Atributos robustos de la escena de destino</translation>
</message>
<message>
<source>A virtual raster to apply the model to. It is written if there is a target.</source>
<translation>Un ráster virtual al que aplicar el modelo. Se escribe si hay una escena de destino.</translation>
</message>
<message>
<source>A row for each candidate feature.</source>
<translation>Una fila por atributo candidato.</translation>
</message>
<message>
<source>Features kept</source>
<translation>Atributos conservados</translation>
</message>
<message>
<source>Accuracy that the bands lose under the simulated changes</source>
<translation>Exactitud que pierden las bandas con los cambios simulados</translation>
</message>
<message>
<source>Accuracy that the robust features lose under the simulated changes</source>
<translation>Exactitud que pierden los atributos robustos con los cambios simulados</translation>
</message>
<message>
<source>Prepares imagery for a model that must also work on another date, sensor or site. It simulates changes of brightness, haze, noise, blur, bit depth, position and the mix of land cover, and keeps the features (bands, and values computed from them) that stay the same.</source>
<translation>Prepara las imágenes para un modelo que también deba funcionar en otra fecha, sensor o lugar. Simula cambios de brillo, bruma, ruido, desenfoque, profundidad de bits, posición y mezcla de coberturas, y conserva los atributos (bandas y valores calculados con ellas) que no varían.</translation>
</message>
<message>
<source>The result is a virtual raster. Train any classifier on it, and apply the model to the same features of the other scene. Give that scene as the target, and the simulated changes are fitted to it. For later scenes, use 'Apply robust features'.</source>
<translation>El resultado es un ráster virtual. Entrene con él cualquier clasificador, y aplique el modelo a los mismos atributos de la otra escena. Si indica esa escena como destino, los cambios simulados se ajustan a ella. Para escenas posteriores, use 'Aplicar atributos robustos'.</translation>
</message>
<message>
<source>The report shows what simulated changes cost on the training scene. It cannot give the accuracy on the other scene: only reference data there can.</source>
<translation>El informe muestra lo que cuestan los cambios simulados en la escena de entrenamiento. No puede dar la exactitud en la otra escena: solo los datos de referencia de esa escena pueden hacerlo.</translation>
</message>
<message>
<source>At random within each class (stratified)</source>
<translation>Al azar dentro de cada clase (estratificado)</translation>
</message>
<message>
<source>At random over the whole map (simple)</source>
<translation>Al azar en todo el mapa (simple)</translation>
</message>
<message>
<source>On a regular grid (systematic)</source>
<translation>En una cuadrícula regular (sistemático)</translation>
</message>
<message>
<source>Where to place the points</source>
<translation>Dónde ubicar los puntos</translation>
</message>
<message>
<source>A stratified sample gives every class of the map enough points. The others spread points evenly over the area, so rare classes get few.</source>
<translation>Una muestra estratificada da suficientes puntos a cada clase del mapa. Las otras reparten los puntos uniformemente por el área, por lo que las clases raras reciben pocos.</translation>
</message>
<message>
<source>Number of points</source>
<translation>Número de puntos</translation>
</message>
<message>
<source>Leave it unset to get as many as the wanted precision needs.</source>
<translation>Déjelo sin definir para obtener los que requiera la precisión deseada.</translation>
</message>
<message>
<source>Or the wanted precision (0.02 gives about ± 4%)</source>
<translation>O la precisión deseada (0.02 da cerca de ± 4%)</translation>
</message>
<message>
<source>The standard error of the overall accuracy, as a fraction. The 95% interval reaches about twice as far either way. Half of it takes four times the points.</source>
<translation>El error estándar de la exactitud global, como fracción. El intervalo del 95% abarca cerca del doble hacia cada lado. Reducirlo a la mitad requiere el cuádruple de puntos.</translation>
</message>
<message>
<source>By area, but enough for rare classes</source>
<translation>Por área, pero con suficientes para las clases raras</translation>
</message>
<message>
<source>By area alone (proportional)</source>
<translation>Solo por área (proporcional)</translation>
</message>
<message>
<source>The same number for each class</source>
<translation>El mismo número para cada clase</translation>
</message>
<message>
<source>Most for large, doubtful classes (Neyman)</source>
<translation>Más para las clases grandes y dudosas (Neyman)</translation>
</message>
<message>
<source>How to share the points among the classes</source>
<translation>Cómo repartir los puntos entre las clases</translation>
</message>
<message>
<source>For a stratified sample. The first choice suits most maps. The same number for each suits comparing classes. Neyman gives the most precise overall accuracy, if your guesses of each class's accuracy hold.</source>
<translation>Para una muestra estratificada. La primera opción sirve para la mayoría de los mapas. El mismo número para cada clase sirve para compararlas. Neyman da la exactitud global más precisa, si se cumple la exactitud que usted supone para cada clase.</translation>
</message>
<message>
<source>Fewest points for a rare class</source>
<translation>Mínimo de puntos para una clase rara</translation>
</message>
<message>
<source>Where points are shared by area, but with enough for rare classes. Each zone gets as many. It is lowered if the number of points is too small for it.</source>
<translation>Cuando los puntos se reparten por área, pero con suficientes para las clases raras. Cada zona recibe otros tantos. Se reduce si el número de puntos no alcanza.</translation>
</message>
<message>
<source>Your guess of each class's accuracy</source>
<translation>Exactitud que supone para cada clase</translation>
</message>
<message>
<source>How much of what the map calls a class really is that class (user's accuracy), as a fraction. It is 0.8 where you give none.</source>
<translation>Cuánto de lo que el mapa asigna a una clase es realmente de esa clase (exactitud del usuario), como fracción. Es 0.8 donde no indique nada.</translation>
</message>
<message>
<source>Distance to keep from the features to avoid, in pixels</source>
<translation>Distancia a los objetos espaciales que se evitan, en píxeles</translation>
</message>
<message>
<source>Pixels this near to them are left out too.</source>
<translation>También se excluyen los píxeles que estén a esta distancia de ellos o menos.</translation>
</message>
<message>
<source>Class whose area matters most</source>
<translation>Clase cuya área más importa</translation>
</message>
<message>
<source>A name or code, such as that of forest loss. The points are then counted and shared out for the precision of its area, and not of the overall accuracy.</source>
<translation>Un nombre o código, como el de la pérdida de bosque. Los puntos se calculan y reparten entonces según la precisión de su área, y no la de la exactitud global.</translation>
</message>
<message>
<source>Wanted precision of its area (0.25 is ± 25%)</source>
<translation>Precisión deseada de su área (0.25 es ± 25%)</translation>
</message>
<message>
<source>Half the 95% interval, as a fraction of that class's area.</source>
<translation>La mitad del intervalo del 95%, como fracción del área de esa clase.</translation>
</message>
<message>
<source>Buffer around it, in pixels</source>
<translation>Búfer a su alrededor, en píxeles</translation>
</message>
<message>
<source>Ground this near to that class gets points of its own, since most of what a map misses lies there. 1 to 3 pixels suit most maps of change.</source>
<translation>El terreno así de cercano a esa clase recibe puntos propios, pues ahí está la mayor parte de lo que un mapa omite. De 1 a 3 píxeles sirven para la mayoría de los mapas de cambios.</translation>
</message>
<message>
<source>Features to avoid</source>
<translation>Objetos espaciales que se evitan</translation>
</message>
<message>
<source>No point falls on these, usually the training features. The estimates still describe the whole map, and their intervals allow for anything on that ground.</source>
<translation>Ningún punto cae sobre ellos; suelen ser los de entrenamiento. Las estimaciones siguen describiendo todo el mapa, y sus intervalos admiten cualquier cosa en ese terreno.</translation>
</message>
<message>
<source>Polygons, such as districts. Each class in each gets points of its own.</source>
<translation>Polígonos, como distritos. Cada clase de cada uno recibe puntos propios.</translation>
</message>
<message>
<source>A band for each class. Pixels that the map is unsure of get more of the points, so fewer give the same precision.</source>
<translation>Una banda por clase. Los píxeles en que el mapa duda reciben más puntos, de modo que bastan menos para la misma precisión.</translation>
</message>
<message>
<source>Sample to top up</source>
<translation>Muestra que ampliar</translation>
</message>
<message>
<source>Drawn earlier from the same strata. The output has its points and labels, and then new ones. The number of points is that of both.</source>
<translation>Extraída antes de los mismos estratos. La salida tiene sus puntos y etiquetas, seguidos de los nuevos. El número de puntos es el total de ambos.</translation>
</message>
<message>
<source>At pixel centres.</source>
<translation>En los centros de los píxeles.</translation>
</message>
<message>
<source>Points drawn</source>
<translation>Puntos extraídos</translation>
</message>
<message>
<source>Sampling design</source>
<translation>Diseño de muestreo</translation>
</message>
<message>
<source>Draws random points on a map, for you to label and then assess the map with. By default each class of the map gets points of its own, at least 50 (a stratified sample).</source>
<translation>Extrae puntos aleatorios de un mapa, para que usted los etiquete y luego evalúe el mapa con ellos. De forma predeterminada, cada clase del mapa recibe puntos propios, al menos 50 (una muestra estratificada).</translation>
</message>
<message>
<source>Fill in the 'reference' field with each point's true class, by name or code. Work from the top: the points are shuffled, so a half-labelled sample is still random. Do not move, add or delete points.</source>
<translation>Rellene el campo 'reference' con la clase verdadera de cada punto, por nombre o código. Empiece por arriba: los puntos están barajados, así que una muestra a medio etiquetar sigue siendo aleatoria. No mueva, añada ni borre puntos.</translation>
</message>
<message>
<source>The other fields tell the accuracy assessment how the points were drawn, so they can also assess other maps of the area.</source>
<translation>Los demás campos indican a la evaluación de la exactitud cómo se extrajeron los puntos, de modo que también sirven para evaluar otros mapas del área.</translation>
</message>
<message>
<source>Heights above the ground, on any grid. They part things of one colour, such as shrubs and grass. Where it has gaps, the imagery alone decides.</source>
<translation>Alturas sobre el suelo, en cualquier cuadrícula. Separan cosas de un mismo color, como arbustos y pasto. Donde tiene huecos, deciden solo las imágenes.</translation>
</message>
<message>
<source>About how many pixels wide the objects are. Plain areas get larger ones, and things that stand out get smaller ones. Choose it so that no object spans two classes.</source>
<translation>El ancho aproximado de los objetos, en píxeles. Las zonas uniformes reciben objetos más grandes, y lo que destaca, más pequeños. Elíjala de modo que ningún objeto abarque dos clases.</translation>
</message>
<message>
<source>Weight of the height model</source>
<translation>Peso del modelo de alturas</translation>
</message>
<message>
<source>At 1, it counts as much as all the imagery's bands together.</source>
<translation>Con 1, cuenta tanto como todas las bandas de las imágenes juntas.</translation>
</message>
<message>
<source>Segments</source>
<translation>Segmentos</translation>
</message>
<message>
<source>A GeoTIFF with each object's number, from 1.</source>
<translation>Un GeoTIFF con el número de cada objeto, a partir de 1.</translation>
</message>
<message>
<source>Segment polygons</source>
<translation>Polígonos de los segmentos</translation>
</message>
<message>
<source>The objects' outlines, with their statistics.</source>
<translation>Los contornos de los objetos, con sus estadísticas.</translation>
</message>
<message>
<source>Number of segments</source>
<translation>Número de segmentos</translation>
</message>
<message>
<source>Segment into objects</source>
<translation>Segmentar en objetos</translation>
</message>
<message>
<source>Divides the imagery into objects, such as crowns, roofs and fields. It suits drone and very-high-resolution imagery, where one pixel says little. Transparent and nodata pixels belong to no object.</source>
<translation>Divide las imágenes en objetos, como copas, tejados y parcelas. Conviene a las imágenes de dron y de muy alta resolución, donde un píxel dice poco. Los píxeles transparentes y sin datos no pertenecen a ningún objeto.</translation>
</message>
<message>
<source>Give the result to any classifier, or to 'Apply a saved model', as its segments: the map then has one class for each object.</source>
<translation>Pase el resultado como segmentos a cualquier clasificador, o a 'Aplicar un modelo guardado': el mapa tendrá entonces una clase por objeto.</translation>
</message>
<message>
<source>The polygons have each object's area, compactness and elongation, and each band's mean, standard deviation and texture. For a large scene, the raster is much quicker to make and to use.</source>
<translation>Los polígonos llevan el área, la compacidad y la elongación de cada objeto, y la media, la desviación estándar y la textura de cada banda. En una escena grande, el ráster es mucho más rápido de crear y de usar.</translation>
</message>
<message>
<source>A raster of classes, from any program.</source>
<translation>Un ráster de clases, de cualquier programa.</translation>
</message>
<message>
<source>Imagery, to keep its edges</source>
<translation>Imágenes, para conservar sus bordes</translation>
</message>
<message>
<source>The imagery that was classified, or a few of its bands.</source>
<translation>Las imágenes que se clasificaron, o algunas de sus bandas.</translation>
</message>
<message>
<source>A band for each class, as a classifier that gives probabilities writes them.</source>
<translation>Una banda por clase, tal como las escribe un clasificador que da probabilidades.</translation>
</message>
<message>
<source>Smoothing radius</source>
<translation>Radio de suavizado</translation>
</message>
<message>
<source>In pixels; 0 for none. If empty, it is 6 with imagery or probabilities. Otherwise it is 1, a 3 × 3 majority, unless a minimum mapping unit is given.</source>
<translation>En píxeles; 0 para no suavizar. Si se deja vacío, es 6 con imágenes o probabilidades. Si no, es 1, una mayoría de 3 × 3, salvo que se indique una unidad mínima cartografiable.</translation>
</message>
<message>
<source>Pixels that touch at a corner are one patch</source>
<translation>Los píxeles que se tocan por una esquina son un solo parche</translation>
</message>
<message>
<source>This keeps thin, slanting features such as roads and streams.</source>
<translation>Así se conservan los elementos finos y oblicuos, como caminos y arroyos.</translation>
</message>
<message>
<source>Smoothed map</source>
<translation>Mapa suavizado</translation>
</message>
<message>
<source>A GeoTIFF with the input's grid, class codes, names and colours.</source>
<translation>Un GeoTIFF con la cuadrícula, los códigos de clase, los nombres y los colores de la entrada.</translation>
</message>
<message>
<source>Smooth a map</source>
<translation>Suavizar un mapa</translation>
</message>
<message>
<source>Removes the speckle from a map, and keeps its legend and nodata. With only the map, each pixel takes the commonest class around it. With the imagery, classes spread within fields but stop at their edges, which keeps roads and corners. With the classifier's probabilities too, sure pixels count for more than doubtful ones.</source>
<translation>Elimina el efecto de sal y pimienta de un mapa, y conserva su leyenda y sus píxeles sin datos. Solo con el mapa, cada píxel toma la clase más frecuente a su alrededor. Con las imágenes, las clases se extienden dentro de las parcelas pero se detienen en sus bordes, lo que conserva caminos y esquinas. Si se añaden las probabilidades del clasificador, los píxeles seguros cuentan más que los dudosos.</translation>
</message>
<message>
<source>A minimum mapping unit then gives every smaller patch to its largest neighbour. A patch with only nodata around it stays.</source>
<translation>Después, una unidad mínima cartografiable asigna cada parche más pequeño a su vecino más grande. Un parche rodeado solo de píxeles sin datos se conserva.</translation>
</message>
<message>
<source>Smoothing shrinks rare and thin classes, so assess the accuracy and the areas of the smoothed map, not of the original.</source>
<translation>El suavizado reduce las clases raras y estrechas, así que evalúe la exactitud y las áreas del mapa suavizado, no las del original.</translation>
</message>
<message>
<source>Largest angle in degrees</source>
<translation>Ángulo máximo en grados</translation>
</message>
<message>
<source>Leave a pixel unclassified if the angle to its nearest class is wider than this. 0.1 radians are 5.73 degrees.</source>
<translation>Deja un píxel sin clasificar si el ángulo con su clase más cercana es mayor que este. 0.1 radianes son 5.73 grados.</translation>
</message>
<message>
<source>Two bands: the angle in degrees of the winning class, and its margin over the runner-up.</source>
<translation>Dos bandas: el ángulo en grados de la clase ganadora, y su margen sobre la segunda.</translation>
</message>
<message>
<source>A band with the angle in degrees for each class.</source>
<translation>Una banda con el ángulo en grados para cada clase.</translation>
</message>
<message>
<source>Gives a pixel to the class whose spectrum has the most similar shape, whatever its brightness. It copes with shade and slopes, but cannot part classes that differ only in brightness. It suits reflectance best; bands in mixed units are put on one scale.</source>
<translation>Asigna un píxel a la clase cuyo espectro tiene la forma más parecida, sea cual sea su brillo. Tolera sombras y pendientes, pero no separa clases que solo difieren en brillo. Funciona mejor con reflectancia; las bandas en unidades distintas se llevan a una misma escala.</translation>
</message>
<message>
<source>Earlier scene</source>
<translation>Escena anterior</translation>
</message>
<message>
<source>Earlier scene: more bands</source>
<translation>Escena anterior: más bandas</translation>
</message>
<message>
<source>Later scene</source>
<translation>Escena posterior</translation>
</message>
<message>
<source>Later scene: more bands</source>
<translation>Escena posterior: más bandas</translation>
</message>
<message>
<source>Smallest strength that counts as change</source>
<translation>Intensidad mínima que cuenta como cambio</translation>
</message>
<message>
<source>The strength (magnitude) above which a pixel has changed. Left empty, it is found from the histogram and the noise. Raise it to keep only strong changes.</source>
<translation>La intensidad (magnitud) por encima de la cual un píxel ha cambiado. Si se deja vacío, se obtiene del histograma y del ruido. Auméntela para conservar solo los cambios fuertes.</translation>
</message>
<message>
<source>Let neighbouring pixels settle doubtful ones</source>
<translation>Resolver los píxeles dudosos con sus vecinos</translation>
</message>
<message>
<source>This removes speckle. Noisy scenes, such as radar, are averaged first.</source>
<translation>Elimina el efecto de sal y pimienta. Las escenas ruidosas, como las de radar, se promedian antes.</translation>
</message>
<message>
<source>Change mask</source>
<translation>Máscara de cambios</translation>
</message>
<message>
<source>1 for changed and 0 for unchanged.</source>
<translation>1 para cambio y 0 para sin cambio.</translation>
</message>
<message>
<source>Strength of change</source>
<translation>Intensidad del cambio</translation>
</message>
<message>
<source>Its magnitude, as the root of chi-square.</source>
<translation>Su magnitud, como la raíz de chi cuadrado.</translation>
</message>
<message>
<source>Kinds of change (MAD variates)</source>
<translation>Tipos de cambio (variables MAD)</translation>
</message>
<message>
<source>Standardised differences. As a colour composite, they show kinds of change.</source>
<translation>Diferencias estandarizadas. En una composición en color, muestran los tipos de cambio.</translation>
</message>
<message>
<source>The area, and the magnitude's histogram with the threshold.</source>
<translation>El área y el histograma de la magnitud con el umbral.</translation>
</message>
<message>
<source>Area that changed (ha)</source>
<translation>Área que cambió (ha)</translation>
</message>
<message>
<source>Share of the area that changed</source>
<translation>Proporción del área que cambió</translation>
</message>
<message>
<source>Spectral change (IR-MAD)</source>
<translation>Cambio espectral (IR-MAD)</translation>
</message>
<message>
<source>Finds where two scenes differ, without labels. The mask is 1 for changed and 0 for unchanged, on the earlier scene's grid.</source>
<translation>Encuentra dónde difieren dos escenas, sin etiquetas. La máscara vale 1 para cambio y 0 para sin cambio, en la cuadrícula de la escena anterior.</translation>
</message>
<message>
<source>It uses iteratively reweighted multivariate alteration detection, which ignores differences of gain and offset. The scenes need no calibration, and may come from different sensors.</source>
<translation>Usa la detección multivariante de alteraciones con reponderación iterativa, que ignora las diferencias de ganancia y desplazamiento. Las escenas no necesitan calibración y pueden ser de sensores distintos.</translation>
</message>
<message>
<source>Most of the area must be unchanged. Clouds, crops at another stage and poor registration are spectral change too, so mask clouds and compare like seasons.</source>
<translation>La mayor parte del área no debe haber cambiado. Las nubes, los cultivos en otra fase y un mal corregistro también son cambio espectral, así que enmascare las nubes y compare épocas similares.</translation>
</message>
<message>
<source>Largest divergence</source>
<translation>Divergencia máxima</translation>
</message>
<message>
<source>Leave a pixel unclassified if it diverges more than this from its nearest class.</source>
<translation>Deja un píxel sin clasificar si diverge más que esto de su clase más cercana.</translation>
</message>
<message>
<source>Two bands: the divergence of the winning class, and its margin over the runner-up.</source>
<translation>Dos bandas: la divergencia de la clase ganadora, y su margen sobre la segunda.</translation>
</message>
<message>
<source>A band with the divergence for each class.</source>
<translation>Una banda con la divergencia para cada clase.</translation>
</message>
<message>
<source>Treats each spectrum as a distribution of light over the bands, and gives a pixel to the class from which it diverges least. Like the spectral angle it ignores brightness, but it gives more weight to dark bands. Use it on reflectance.</source>
<translation>Trata cada espectro como una distribución de la luz entre las bandas, y asigna el píxel a la clase de la que menos diverge. Como el ángulo espectral, ignora el brillo, pero da más peso a las bandas oscuras. Úsela con reflectancia.</translation>
</message>
<message>
<source>Indices</source>
<translation>Índices</translation>
</message>
<message>
<source>Leave it empty for every index that the bands allow.</source>
<translation>Déjelo vacío para obtener todos los índices que permitan las bandas.</translation>
</message>
<message>
<source>A band for each index and date, named for them.</source>
<translation>Una banda por índice y fecha, con sus nombres.</translation>
</message>
<message>
<source>Spectral indices</source>
<translation>Índices espectrales</translation>
</message>
<message>
<source>Computes indices of vegetation, water, built-up land, soil and burns, and those for RGB drone images. Each becomes a band of one raster, for each date of a time series. To classify with indices, just tick them in the classifier.</source>
<translation>Calcula índices de vegetación, agua, área construida, suelo y área quemada, y los de imágenes RGB de dron. Cada uno pasa a ser una banda de un mismo ráster, para cada fecha de una serie temporal. Para clasificar con índices, basta marcarlos en el clasificador.</translation>
</message>
<message>
<source>Bands are known by their wavelengths or names, or from the sensor. You can also set their roles by hand. The log says which band was taken for what, and how its values were scaled to reflectance.</source>
<translation>Las bandas se reconocen por su longitud de onda, su nombre o el sensor. También puede asignar sus funciones a mano. El registro indica qué banda se usó para qué y cómo se escalaron sus valores a reflectancia.</translation>
</message>
<message>
<source>Products (*.tar *.gz *.tgz *.zip *MTL.txt *MTL.xml *MTL.json MTD_MSIL*.xml)</source>
<translation>Productos (*.tar *.gz *.tgz *.zip *MTL.txt *MTL.xml *MTL.json MTD_MSIL*.xml)</translation>
</message>
<message>
<source>Product</source>
<translation>Producto</translation>
</message>
<message>
<source>A Landsat tar or MTL file, or a Sentinel-2 ZIP or MTD_MSIL*.xml file.</source>
<translation>Un archivo tar o MTL de Landsat, o un archivo ZIP o MTD_MSIL*.xml de Sentinel-2.</translation>
</message>
<message>
<source>An unpacked product, a folder of products, or a folder of band files.</source>
<translation>Un producto descomprimido, una carpeta de productos o una carpeta de archivos de bandas.</translation>
</message>
<message>
<source>Or several products or band files</source>
<translation>O varios productos o archivos de bandas</translation>
</message>
<message>
<source>Products of several dates, or any of their band and quality files.</source>
<translation>Productos de varias fechas, o cualesquiera de sus archivos de bandas y de calidad.</translation>
</message>
<message>
<source>Bands that are open in QGIS, or further rasters such as a height model.</source>
<translation>Bandas abiertas en QGIS, u otros rásteres, como un modelo de elevación.</translation>
</message>
<message>
<source>Clip to a rectangle</source>
<translation>Recortar a un rectángulo</translation>
</message>
<message>
<source>In any CRS, such as the extent of a layer.</source>
<translation>En cualquier SRC; por ejemplo, la extensión de una capa.</translation>
</message>
<message>
<source>Clip to polygons</source>
<translation>Recortar a polígonos</translation>
</message>
<message>
<source>The result covers their bounds, and what lies outside them is masked.</source>
<translation>El resultado abarca su extensión, y lo que queda fuera de ellos se enmascara.</translation>
</message>
<message>
<source>Stacked bands</source>
<translation>Bandas apiladas</translation>
</message>
<message>
<source>A virtual raster (.vrt).</source>
<translation>Un ráster virtual (.vrt).</translation>
</message>
<message>
<source>Stack bands</source>
<translation>Apilar bandas</translation>
</message>
<message>
<source>Turns a Landsat or Sentinel-2 download, or loose band files, into one raster that is ready to classify. The bands are ordered, named, given wavelengths, scaled to reflectance and put on one grid, and clouds, shadows and fill are masked.</source>
<translation>Convierte una descarga de Landsat o Sentinel-2, o archivos de bandas sueltos, en un solo ráster listo para clasificar. Las bandas se ordenan, reciben nombre y longitud de onda, se escalan a reflectancia y se llevan a una misma cuadrícula, y se enmascaran las nubes, las sombras y el relleno.</translation>
</message>
<message>
<source>Give the archive as it was downloaded, its folder, its MTL.txt or MTD_MSIL*.xml file, or band files. Several dates make a time series, in which each keeps its own clouds as nodata.</source>
<translation>Indique el archivo comprimido tal como se descargó, su carpeta, su archivo MTL.txt o MTD_MSIL*.xml, o archivos de banda. Varias fechas forman una serie temporal, en la que cada una conserva sus propias nubes como píxeles sin datos.</translation>
</message>
<message>
<source>The result is a small virtual raster that points at the download, so keep both.</source>
<translation>El resultado es un pequeño ráster virtual que apunta a la descarga, así que conserve ambos.</translation>
</message>
<message>
<source>Cost (C)</source>
<translation>Costo (C)</translation>
</message>
<message>
<source>The price of a training pixel on the wrong side of a boundary. Higher values follow the training data more closely; lower ones give smoother boundaries.</source>
<translation>El precio de un píxel de entrenamiento en el lado equivocado de una frontera. Los valores más altos se ciñen más a los datos de entrenamiento; los más bajos dan fronteras más suaves.</translation>
</message>
<message>
<source>Gamma (higher is more local)</source>
<translation>Gamma (cuanto mayor, más local)</translation>
</message>
<message>
<source>How quickly a training pixel's influence fades, on standardised bands. Higher values allow more winding boundaries. Left empty, it is one over the number of bands.</source>
<translation>La rapidez con que decae la influencia de un píxel de entrenamiento, con las bandas estandarizadas. Los valores más altos permiten fronteras más sinuosas. Si se deja vacío, es el inverso del número de bandas.</translation>
</message>
<message>
<source>Beyond this number a random sample is used, because the time to train grows with its square.</source>
<translation>Por encima de este número se usa una muestra aleatoria, porque el tiempo de entrenamiento crece con su cuadrado.</translation>
</message>
<message>
<source>Two bands: the decision value of the winning class, and its margin over the runner-up.</source>
<translation>Dos bandas: el valor de decisión de la clase ganadora, y su margen sobre la segunda.</translation>
</message>
<message>
<source>A band with the decision value for each class.</source>
<translation>Una banda con el valor de decisión para cada clase.</translation>
</message>
<message>
<source>Finds the widest margin between each pair of classes, with a radial kernel on standardised bands. It is often the most accurate method where samples are few and bands are many. Training needs scikit-learn; a saved model does not.</source>
<translation>Busca el margen más amplio entre cada par de clases, con un núcleo radial y las bandas estandarizadas. Suele ser el método más exacto cuando hay pocas muestras y muchas bandas. El entrenamiento necesita scikit-learn; un modelo guardado, no.</translation>
</message>
<message>
<source>Earlier class probabilities</source>
<translation>Probabilidades anteriores de las clases</translation>
</message>
<message>
<source>Or a map. The results take its grid.</source>
<translation>O un mapa. Los resultados toman su cuadrícula.</translation>
</message>
<message>
<source>New date's class probabilities</source>
<translation>Probabilidades de las clases en la nueva fecha</translation>
</message>
<message>
<source>Or a map.</source>
<translation>O un mapa.</translation>
</message>
<message>
<source>Chance of change</source>
<translation>Probabilidad de cambio</translation>
</message>
<message>
<source>The share of a class that is expected to become another between the two dates.</source>
<translation>La proporción de una clase que se espera que pase a otra entre las dos fechas.</translation>
</message>
<message>
<source>Doubt in the new date</source>
<translation>Duda sobre la nueva fecha</translation>
</message>
<message>
<source>The chance that the new date says nothing true about a pixel, as under unmasked haze. It keeps an overconfident classifier from erasing the past.</source>
<translation>La probabilidad de que la nueva fecha no diga nada cierto de un píxel, como bajo bruma sin enmascarar. Evita que un clasificador demasiado confiado borre el pasado.</translation>
</message>
<message>
<source>Accuracy of a plain map</source>
<translation>Exactitud de un mapa simple</translation>
</message>
<message>
<source>The probability given to the mapped class, where a date is a map and has no probabilities.</source>
<translation>La probabilidad que se da a la clase cartografiada cuando una fecha es un mapa y no tiene probabilidades.</translation>
</message>
<message>
<source>Or a table of transitions</source>
<translation>O una tabla de transiciones</translation>
</message>
<message>
<source>Such as that of the land-cover change, over a like span of time. Its fields are from_class, to_class, and probability, hectares or pixels.</source>
<translation>Como la del cambio de cobertura del suelo, en un lapso similar. Sus campos son from_class, to_class y probability, hectares o pixels.</translation>
</message>
<message>
<source>Clear part of the new date</source>
<translation>Parte despejada de la nueva fecha</translation>
</message>
<message>
<source>Use the new date only inside these polygons, or where this raster is neither 0 nor nodata. The rest is carried forward.</source>
<translation>Usar la nueva fecha solo dentro de estos polígonos, o donde este ráster no sea 0 ni sin datos. En el resto se mantiene lo anterior.</translation>
</message>
<message>
<source>Updated map</source>
<translation>Mapa actualizado</translation>
</message>
<message>
<source>The likeliest class.</source>
<translation>La clase más probable.</translation>
</message>
<message>
<source>Updated class probabilities</source>
<translation>Probabilidades actualizadas de las clases</translation>
</message>
<message>
<source>A band for each class. Keep them for the next date.</source>
<translation>Una banda por clase. Guárdelas para la próxima fecha.</translation>
</message>
<message>
<source>Pixels that changed class</source>
<translation>Píxeles que cambiaron de clase</translation>
</message>
<message>
<source>Update a map with a new date</source>
<translation>Actualizar un mapa con una nueva fecha</translation>
</message>
<message>
<source>Combines what was known so far with a new date, by Bayes' rule. A pixel changes class only where the new evidence outweighs the chance that it stayed. Where the new date is nodata, as under clouds, the past is carried forward.</source>
<translation>Combina lo que se sabía con una nueva fecha, por la regla de Bayes. Un píxel solo cambia de clase si la nueva evidencia pesa más que la probabilidad de que siga igual. Donde la nueva fecha no tiene datos, como bajo las nubes, se mantiene lo anterior.</translation>
</message>
<message>
<source>Give each date as class probabilities, from a classifier such as maximum likelihood or the neural network. For the next date, give this run's probabilities as the earlier ones.</source>
<translation>Indique cada fecha como probabilidades de las clases, de un clasificador como el de máxima verosimilitud o la red neuronal. Para la fecha siguiente, indique las probabilidades de esta ejecución como las anteriores.</translation>
</message>
<message>
<source>Either date may be a plain map instead. All its pixels are then trusted alike, which gains less.</source>
<translation>Cualquiera de las fechas puede ser un mapa simple. Entonces se confía por igual en todos sus píxeles, y la mejora es menor.</translation>
</message>
<message>
<source>Virtual rasters</source>
<translation>Rásteres virtuales</translation>
</message>
<message>
<source>In the manual: {}.</source>
<translation>En el manual: {}.</translation>
</message>
<message>
<source>Contents</source>
<translation>Contenido</translation>
</message>
<message>
<source>land cover,remote sensing</source>
<translation>land cover,remote sensing,cobertura del suelo,teledetección</translation>
</message>
<message>
<source>{} cannot be {!r}. Choose from: {}.</source>
<translation>{} no puede ser {!r}. Elija entre: {}.</translation>
</message>
<message>
<source>Cannot open {!r} for '{}'.</source>
<translation>No se puede abrir {!r} para '{}'.</translation>
</message>
<message>
<source>Some of the rasters for '{}' cannot be opened.</source>
<translation>No se pueden abrir algunos de los rásteres de '{}'.</translation>
</message>
<message>
<source>required</source>
<translation>obligatorio</translation>
</message>
<message>
<source>Two outputs are both named '{}'. Give each its own file.</source>
<translation>Dos salidas se llaman '{}'. Asigne a cada una su propio archivo.</translation>
</message>
<message>
<source>The output table '{}' is also an input. Choose another name.</source>
<translation>La tabla de salida '{}' es también una entrada. Elija otro nombre.</translation>
</message>
<message>
<source>Cannot write '{}': {}</source>
<translation>No se puede escribir '{}': {}</translation>
</message>
<message>
<source>`groups` is for arrays. Points in a layer carry theirs in `unit`.</source>
<translation>`groups` es para matrices. Los puntos de una capa llevan el suyo en `unit`.</translation>
</message>
<message>
<source>Arrays give plain counts, and take only `groups` and `unlabelled`.</source>
<translation>Las matrices dan simples recuentos, y solo admiten `groups` y `unlabelled`.</translation>
</message>
<message>
<source>The classes are: {}.</source>
<translation>Las clases son: {}.</translation>
</message>
<message>
<source>Some rows have no label. Leave them out.</source>
<translation>Algunas filas no tienen etiqueta. Omítalas.</translation>
</message>
<message>
<source>No class with samples is called '{}'. {}</source>
<translation>Ninguna clase con muestras se llama '{}'. {}</translation>
</message>
<message>
<source>Rows without a value in every column have no class.</source>
<translation>Las filas sin valor en alguna columna no tienen clase.</translation>
</message>
<message>
<source>{} needs `{}`.</source>
<translation>{} necesita `{}`.</translation>
</message>
<message>
<source>Expected a path, not {}.</source>
<translation>Se esperaba una ruta, no {}.</translation>
</message>
<message>
<source>`{}` takes a path, not {!r}.</source>
<translation>`{}` admite una ruta, no {!r}.</translation>
</message>
<message>
<source>'{}' gives no probabilities. These do: {}.</source>
<translation>'{}' no da probabilidades. Estos sí: {}.</translation>
</message>
<message>
<source>kmeans takes no labels, and every other method needs them.</source>
<translation>kmeans no admite etiquetas, y todos los demás métodos las necesitan.</translation>
</message>
<message>
<source>kmeans clusters pixels. Give the segments to its model's classify.</source>
<translation>kmeans agrupa píxeles. Pase los segmentos al método classify de su modelo.</translation>
</message>
<message>
<source>`{}` is for imagery in files, not for an array of pixels.</source>
<translation>`{}` es para imágenes en archivos, no para una matriz de píxeles.</translation>
</message>
<message>
<source>`groups` is for arrays. In imagery, whole polygons are held out.</source>
<translation>`groups` es para matrices. En las imágenes se reservan polígonos enteros.</translation>
</message>
<message>
<source>'{}' must be a layer of single points, and have some.</source>
<translation>'{}' debe ser una capa de puntos simples y no estar vacía.</translation>
</message>
<message>
<source>'{}' has no field '{}'. Name the field with its labels; it has {}. From Collect Earth Online, download the sample data, not the plot data.</source>
<translation>'{}' no tiene el campo '{}'. Indique el campo con sus etiquetas; tiene {}. De Collect Earth Online, descargue los datos de muestras (sample data), no los de parcelas (plot data).</translation>
</message>
<message>
<source>The field '{}' of '{}'</source>
<translation>El campo '{}' de '{}'</translation>
</message>
<message>
<source>'{}' has different answers for the same points: {}. Keep one row for each.</source>
<translation>'{}' tiene respuestas distintas para los mismos puntos: {}. Deje una fila para cada uno.</translation>
</message>
<message>
<source>'{}' needs the column '{}', or the points' coordinates.</source>
<translation>'{}' necesita la columna '{}', o las coordenadas de los puntos.</translation>
</message>
<message>
<source>Points such as {} of '{}' do not match '{}'. The answers are for another sample, or a column was sorted without the others.</source>
<translation>Puntos como {} de '{}' no coinciden con '{}'. Las respuestas son de otra muestra, o se ordenó una columna sin las demás.</translation>
</message>
<message>
<source>Left out of '{}', as no points of the sample: {}.</source>
<translation>Se omiten de '{}', por no ser puntos de la muestra: {}.</translation>
</message>
<message>
<source>'{}' has no usable coordinates to confirm that it is of this sample.</source>
<translation>'{}' no tiene coordenadas utilizables para confirmar que es de esta muestra.</translation>
</message>
<message>
<source>'{}' is given twice, and would agree with itself.</source>
<translation>'{}' se indicó dos veces, y concordaría consigo mismo.</translation>
</message>
<message>
<source>{} holds no labels: every value is empty.</source>
<translation>{} no contiene etiquetas: todos los valores están vacíos.</translation>
</message>
<message>
<source>Cannot read the geometries of '{}'</source>
<translation>No se pueden leer las geometrías de '{}'</translation>
</message>
<message>
<source>Unless they fell there by chance, its accuracy is overstated.</source>
<translation>Salvo que cayeran allí por azar, su exactitud está sobrestimada.</translation>
</message>
<message>
<source>Points that share a pixel or a unit are not independent, so the intervals take the {:,} points as {:,} clusters.</source>
<translation>Los puntos que comparten un píxel o una unidad no son independientes, así que los intervalos toman los {:,} puntos como {:,} conglomerados.</translation>
</message>
<message>
<source>They fell there by chance, so the figures hold unless they were picked for training.</source>
<translation>Cayeron allí por azar, así que las cifras son válidas salvo que se eligieran para entrenar.</translation>
</message>
<message>
<source>They flatter its accuracy, so use independent reference data.</source>
<translation>Inflan su exactitud, así que use datos de referencia independientes.</translation>
</message>
<message>
<source>Nothing can be estimated for {} ({:.2%} of the area), where there is no labelled reference. The accuracies describe the rest of the map.</source>
<translation>No se puede estimar nada para {} ({:.2%} del área), donde no hay referencia etiquetada. Las exactitudes describen el resto del mapa.</translation>
</message>
<message>
<source>The intervals allow for anything there.</source>
<translation>Los intervalos admiten cualquier resultado allí.</translation>
</message>
<message>
<source>The array of labels</source>
<translation>El array de etiquetas</translation>
</message>
<message>
<source>There is just one point in {}. Standard errors that depend on it cannot be estimated, and the intervals allow for anything there.</source>
<translation>Solo hay un punto en {}. Los errores estándar que dependen de él no se pueden estimar, y los intervalos admiten cualquier resultado allí.</translation>
</message>
<message>
<source>The reference is a single polygon or patch, so no interval can be estimated.</source>
<translation>La referencia es un único polígono o parche, así que no se puede estimar ningún intervalo.</translation>
</message>
<message>
<source>{:,} reference features have no label yet and were left out. This is harmless if the rest were labelled in random order, but not if hard ones were skipped.</source>
<translation>{:,} objetos espaciales de referencia aún no tienen etiqueta y se excluyeron. No importa si el resto se etiquetó en orden aleatorio, pero sí si se omitieron los difíciles.</translation>
</message>
<message>
<source>{} points or plots are too few to judge a map. Label at least {}, and about 50 for each class that matters.</source>
<translation>{} puntos o parcelas son muy pocos para evaluar un mapa. Etiquete al menos {}, y unos 50 por cada clase que importe.</translation>
</message>
<message>
<source>The reference spans only {:.0%} of the map, which a random sample of all of it would not. If it was clipped or drawn for a district, clip the map to that district too.</source>
<translation>La referencia abarca solo el {:.0%} del mapa, lo que no haría una muestra aleatoria de todo él. Si se recortó o se extrajo para un distrito, recorte también el mapa a ese distrito.</translation>
</message>
<message>
<source>The predictions have shape {}, but the reference has {}.</source>
<translation>Las predicciones tienen forma {}, pero la referencia tiene {}.</translation>
</message>
<message>
<source>No row has both a predicted and a true label.</source>
<translation>Ninguna fila tiene a la vez una etiqueta predicha y una verdadera.</translation>
</message>
<message>
<source>One array has codes and the other names. Give both the same kind.</source>
<translation>Una matriz tiene códigos y la otra nombres. Use el mismo tipo en ambas.</translation>
</message>
<message>
<source>Rows left out, without a label or a value: {:,}.</source>
<translation>Filas excluidas, sin etiqueta o sin algún valor: {:,}.</translation>
</message>
<message>
<source>{:,} of the {:,} reference pixels ({:.1%}) were used to train '{}'.</source>
<translation>{:,} de los {:,} píxeles de referencia ({:.1%}) se usaron para entrenar '{}'.</translation>
</message>
<message>
<source>{:,} of the {:,} reference points ({:.1%}) were used to train '{}'.</source>
<translation>{:,} de los {:,} puntos de referencia ({:.1%}) se usaron para entrenar '{}'.</translation>
</message>
<message>
<source>The adjusted areas take that ground as it is mapped.</source>
<translation>Las áreas ajustadas toman ese terreno tal como está cartografiado.</translation>
</message>
<message>
<source>The classes of '{}' seem not to be those of the reference: {:.0%} agree as matched, but {:.0%} if paired {}.</source>
<translation>Las clases de '{}' no parecen ser las de la referencia: coincide el {:.0%} tal como se emparejaron, pero el {:.0%} si se empareja {}.</translation>
</message>
<message>
<source>Classes of '{}' were matched by code: {}.</source>
<translation>Las clases de '{}' se emparejaron por código: {}.</translation>
</message>
<message>
<source>Classes of '{}' were matched by name: {}.</source>
<translation>Las clases de '{}' se emparejaron por nombre: {}.</translation>
</message>
<message>
<source>No class of '{}' ({}) matches one of '{}' ({}). Give both the same class names or codes, or pair them in a class table.</source>
<translation>Ninguna clase de '{}' ({}) coincide con una de '{}' ({}). Use en ambos los mismos nombres o códigos de clase, o emparéjelas en una tabla de clases.</translation>
</message>
<message>
<source>Classes of '{}' that '{}' lacks: {}.</source>
<translation>Clases de '{}' que faltan en '{}': {}.</translation>
</message>
<message>
<source>{} with {}</source>
<translation>{} con {}</translation>
</message>
<message>
<source>{} Text labels are numbered alphabetically. Train on the field with your codes, or give the reference its class names.</source>
<translation>{} Las etiquetas de texto se numeran alfabéticamente. Entrene con el campo de sus códigos o dé a la referencia sus nombres de clase.</translation>
</message>
<message>
<source>The codes of '{}' were taken to be those of '{}', which numbers its classes alphabetically: {}.</source>
<translation>Se supuso que los códigos de '{}' son los de '{}', que numera sus clases alfabéticamente: {}.</translation>
</message>
<message>
<source>code {}</source>
<translation>código {}</translation>
</message>
<message>
<source>Classes with the same code but other names were taken as one: {}.</source>
<translation>Las clases con el mismo código pero distinto nombre se tomaron como una sola: {}.</translation>
</message>
<message>
<source>Give 2 to {} maps to compare, not {}.</source>
<translation>Indique de 2 a {} mapas para comparar, no {}.</translation>
</message>
<message>
<source>Give class probabilities for all {} maps, in their order, or for none.</source>
<translation>Indique las probabilidades de las clases para los {} mapas, en su orden, o para ninguno.</translation>
</message>
<message>
<source>'{}' belongs to '{}', not to '{}'. Give the class probabilities in the order of the maps.</source>
<translation>'{}' corresponde a '{}', no a '{}'. Indique las probabilidades de las clases en el orden de los mapas.</translation>
</message>
<message>
<source>Their '{}' is not their class in the map. If the strata come from another map, give that as the raster of the strata.</source>
<translation>Su '{}' no es su clase en el mapa. Si los estratos proceden de otro mapa, indíquelo como ráster de estratos.</translation>
</message>
<message>
<source>Strata, weights and plots can be declared for points only.</source>
<translation>Los estratos, pesos y parcelas solo pueden declararse para puntos.</translation>
</message>
<message>
<source>The design '{}' has no strata or weights. Leave DESIGN automatic.</source>
<translation>El diseño '{}' no tiene estratos ni pesos. Deje DESIGN en automático.</translation>
</message>
<message>
<source>The strata are those of the field '{}'.</source>
<translation>Los estratos son los del campo '{}'.</translation>
</message>
<message>
<source>The strata are measured on '{}'.</source>
<translation>Los estratos se miden en '{}'.</translation>
</message>
<message>
<source>Each point stands for as much ground as its field '{}' says.</source>
<translation>Cada punto representa tanto terreno como indica su campo '{}'.</translation>
</message>
<message>
<source>Points with the same '{}' are one plot.</source>
<translation>Los puntos con el mismo '{}' forman una parcela.</translation>
</message>
<message>
<source>Their '{}' is not a number above 0.</source>
<translation>Su '{}' no es un número mayor que 0.</translation>
</message>
<message>
<source>They lie on nodata of '{}'.</source>
<translation>Caen sobre píxeles sin datos de '{}'.</translation>
</message>
<message>
<source>the nodata of '{}'</source>
<translation>los píxeles sin datos de '{}'</translation>
</message>
<message>
<source>The rest of their plot is in another stratum. A plot is drawn whole, in one stratum, and needs a number that no other plot has.</source>
<translation>El resto de su parcela está en otro estrato. Una parcela se extrae entera, en un solo estrato, y necesita un número que no tenga ninguna otra.</translation>
</message>
<message>
<source>They have no value in '{}'.</source>
<translation>No tienen valor en '{}'.</translation>
</message>
<message>
<source>the reference</source>
<translation>la referencia</translation>
</message>
<message>
<source>Their '{}' is not their stratum in '{}'.</source>
<translation>Su '{}' no es su estrato en '{}'.</translation>
</message>
<message>
<source>The strata in '{}' are not the classes of the map, so their sizes are not known. Give a weight field, a raster of the strata, or a field 'stratum_size'.</source>
<translation>Los estratos de '{}' no son las clases del mapa, así que se desconocen sus tamaños. Indique un campo de peso, un ráster de estratos o un campo 'stratum_size'.</translation>
</message>
<message>
<source>Their '{}' does not fit the size of their stratum.</source>
<translation>Su '{}' no corresponde al tamaño de su estrato.</translation>
</message>
<message>
<source>Points {} of '{}' contradict the declared design. {}</source>
<translation>Los puntos {} de '{}' contradicen el diseño declarado. {}</translation>
</message>
<message>
<source>Polygons and label rasters are no probability sample: the figures describe the reference pixels, and may flatter the map as a whole.</source>
<translation>Los polígonos y los rásteres de etiquetas no son una muestra probabilística: las cifras describen los píxeles de referencia y pueden ser optimistas para el mapa en su conjunto.</translation>
</message>
<message>
<source>The points carry no sampling design, so the figures describe these points alone and there are no adjusted areas. If they were placed at random, set the sampling design (DESIGN) to 'simple', or to 'stratified' if that was done within each class of the map. If they were picked by hand, draw a random sample.</source>
<translation>Los puntos no llevan diseño de muestreo, así que las cifras describen solo estos puntos y no hay áreas ajustadas. Si se situaron al azar, ponga el diseño de muestreo (DESIGN) en 'simple', o en 'stratified' si se hizo dentro de cada clase del mapa. Si se eligieron a mano, extraiga una muestra aleatoria.</translation>
</message>
<message>
<source>No point lies in {:.0%} of the map, as after a clip. The estimates take that part to be like the rest, and the intervals allow for anything there. Clip the map to match.</source>
<translation>No hay ningún punto en el {:.0%} del mapa, como tras un recorte. Las estimaciones suponen que esa parte es como el resto, y los intervalos admiten cualquier cosa allí. Recorte el mapa de la misma forma.</translation>
</message>
<message>
<source>Every point counts alike, and the figures describe the points, not the map.</source>
<translation>Todos los puntos cuentan igual, y las cifras describen los puntos, no el mapa.</translation>
</message>
<message>
<source>Each point is weighted by the area of its class in '{}'. This is right if the points were placed at random, over the whole map or within each of its classes.</source>
<translation>Cada punto se pondera por el área de su clase en '{}'. Esto es correcto si los puntos se situaron al azar, en todo el mapa o dentro de cada una de sus clases.</translation>
</message>
<message>
<source>Every reference pixel counts alike. The intervals treat each polygon or patch as one cluster, because its pixels are not independent. {}</source>
<translation>Todos los píxeles de referencia cuentan igual. Los intervalos tratan cada polígono o parche como un conglomerado, porque sus píxeles no son independientes. {}</translation>
</message>
<message>
<source>Reference pixels are weighted by the area of their class in '{}', with each polygon or patch as one cluster. {}</source>
<translation>Los píxeles de referencia se ponderan por el área de su clase en '{}', con cada polígono o parche como un conglomerado. {}</translation>
</message>
<message>
<source>Each is weighted by the area of its class in the map (post-stratified).</source>
<translation>Cada uno se pondera por el área de su clase en el mapa (postestratificación).</translation>
</message>
<message>
<source>There is no design '{}'. Choose from: {}.</source>
<translation>No existe el diseño '{}'. Elija entre: {}.</translation>
</message>
<message>
<source>The points were declared a simple random sample.</source>
<translation>Los puntos se declararon como una muestra aleatoria simple.</translation>
</message>
<message>
<source>Each counts alike: some classes have too few points to be weighted by area.</source>
<translation>Todos cuentan igual: algunas clases tienen muy pocos puntos para ponderarlas por área.</translation>
</message>
<message>
<source>Only {:,} of the {:,} features of '{}' have a label, and none of those lies on '{}'. Label some that do.</source>
<translation>Solo {:,} de los {:,} objetos espaciales de '{}' tienen etiqueta, y ninguno de ellos cae sobre '{}'. Etiquete algunos que sí lo hagan.</translation>
</message>
<message>
<source>No label of '{}' lies on a classified pixel of '{}'. Check that they cover the same place, that each has the right CRS, and that x and y are not swapped.</source>
<translation>Ninguna etiqueta de '{}' cae en un píxel clasificado de '{}'. Compruebe que cubren el mismo lugar, que cada uno tiene el SRC correcto y que x e y no están intercambiadas.</translation>
</message>
<message>
<source>'{}' has codes of classes ({}), but '{}' shows their groups, which reuse some of the classes' codes. Choose a field with the groups, or with names.</source>
<translation>'{}' tiene códigos de clases ({}), pero '{}' muestra sus grupos, que reutilizan algunos códigos de las clases. Elija un campo con los grupos, o con nombres.</translation>
</message>
<message>
<source>left out</source>
<translation>se omite</translation>
</message>
<message>
<source>'{}' has no labels at any point of '{}'.</source>
<translation>'{}' no tiene etiquetas en ningún punto de '{}'.</translation>
</message>
<message>
<source>{:,} units are off the map or less than half covered by the reference.</source>
<translation>{:,} unidades están fuera del mapa o la referencia cubre menos de su mitad.</translation>
</message>
<message>
<source>'{}' has no class '{}'. It has: {}.</source>
<translation>'{}' no tiene la clase '{}'. Tiene: {}.</translation>
</message>
<message>
<source>Points that already had a label, and keep it: {:,}.</source>
<translation>Puntos que ya tenían etiqueta y la conservan: {:,}.</translation>
</message>
<message>
<source>That would make {:,} strata. Use fewer zones or classes.</source>
<translation>Eso daría {:,} estratos. Use menos zonas o clases.</translation>
</message>
<message>
<source>The features to avoid cover all of '{}'.</source>
<translation>Los objetos espaciales que se evitan cubren todo '{}'.</translation>
</message>
<message>
<source>These answers count as no label: {}.</source>
<translation>Estas respuestas cuentan como sin etiqueta: {}.</translation>
</message>
<message>
<source>These answers are no classes of the map: {}.</source>
<translation>Estas respuestas no son clases del mapa: {}.</translation>
</message>
<message>
<source>'{}' has codes and '{}' has names. Give the map, whose legend links them.</source>
<translation>'{}' tiene códigos y '{}' tiene nombres. Indique el mapa, cuya leyenda los vincula.</translation>
</message>
<message>
<source>No point has labels from two interpreters. Found: {}. Give more answers, or name their fields.</source>
<translation>Ningún punto tiene etiquetas de dos intérpretes. Se encontró: {}. Indique más respuestas, o los nombres de sus campos.</translation>
</message>
<message>
<source>'{}' already has other labels from '{}'. Rename the file if it is someone else's, or join it to the original sample.</source>
<translation>'{}' ya tiene otras etiquetas de '{}'. Renombre el archivo si es de otra persona, o únalo a la muestra original.</translation>
</message>
<message>
<source>Classes that '{}' lacks, so that they can only be wrong:</source>
<translation>Clases que '{}' no tiene, y que por tanto solo pueden ser errores:</translation>
</message>
<message>
<source>Classes of '{}' that no class of the map is paired with:</source>
<translation>Clases de '{}' con las que no está emparejada ninguna clase del mapa:</translation>
</message>
<message>
<source>{} (not paired)</source>
<translation>{} (sin emparejar)</translation>
</message>
<message>
<source>The class table pairs no class of '{}' with one of '{}' ({}). Write the reference's classes in its column 'to'.</source>
<translation>La tabla de clases no empareja ninguna clase de '{}' con una de '{}' ({}). Escriba las clases de la referencia en su columna 'to'.</translation>
</message>
<message>
<source>The bands of '{}' ({}) do not match the classes of its map ({}). It needs one band for each class.</source>
<translation>Las bandas de '{}' ({}) no coinciden con las clases de su mapa ({}). Se necesita una banda por clase.</translation>
</message>
<message>
<source>'{}' has no values at the reference.</source>
<translation>'{}' no tiene valores en la referencia.</translation>
</message>
<message>
<source>The bands of '{}' are not probabilities: they add up to between {:.4g} and {:.4g}. Use the class probabilities of maximum likelihood, the neural network or KNN.</source>
<translation>Las bandas de '{}' no son probabilidades: suman entre {:.4g} y {:.4g}. Use las probabilidades de las clases de máxima verosimilitud, de la red neuronal o de KNN.</translation>
</message>
<message>
<source>The cover threshold must lie between 0 and 1, not {}.</source>
<translation>El umbral de cobertura debe estar entre 0 y 1, no ser {}.</translation>
</message>
<message>
<source>The number of sub-samples must be a square from 1 to {}.</source>
<translation>El número de submuestras debe ser un cuadrado perfecto de 1 a {}.</translation>
</message>
<message>
<source>The confidence level must be from 0.5 to below 1, not {}.</source>
<translation>El nivel de confianza debe ser al menos 0.5 y menor que 1, no {}.</translation>
</message>
<message>
<source>stratified random</source>
<translation>aleatorio estratificado</translation>
</message>
<message>
<source>simple random</source>
<translation>aleatorio simple</translation>
</message>
<message>
<source>systematic</source>
<translation>sistemático</translation>
</message>
<message>
<source>{:,} points should give a standard error of about {:.1%} overall.</source>
<translation>{:,} puntos deberían dar un error estándar global de alrededor del {:.1%}.</translation>
</message>
<message>
<source>The map</source>
<translation>El mapa</translation>
</message>
<message>
<source>{:,} pixels ({:.1%} of the map) are kept clear of. The intervals of an assessment will allow for anything there.</source>
<translation>Se evitan {:,} píxeles ({:.1%} del mapa). Los intervalos de una evaluación admitirán cualquier cosa allí.</translation>
</message>
<message>
<source>The sample has {:,} points already. Ask for a larger total.</source>
<translation>La muestra ya tiene {:,} puntos. Pida un total mayor.</translation>
</message>
<message>
<source>Points: {}.</source>
<translation>Puntos: {}.</translation>
</message>
<message>
<source>The grid of points all but misses the map. Ask for more points.</source>
<translation>La cuadrícula de puntos apenas toca el mapa. Pida más puntos.</translation>
</message>
<message>
<source>A systematic sample cannot be topped up.</source>
<translation>Una muestra sistemática no se puede ampliar.</translation>
</message>
<message>
<source>The area of {} should be known to about ± {:.0%}.</source>
<translation>El área de {} debería conocerse con un margen de cerca de ± {:.0%}.</translation>
</message>
<message>
<source>New points among them: {:,}.</source>
<translation>Puntos nuevos entre ellos: {:,}.</translation>
</message>
<message>
<source>Name one class whose area matters most (TARGET_CLASS).</source>
<translation>Indique una sola clase cuya área más importe (TARGET_CLASS).</translation>
</message>
<message>
<source>No pixel of '{}' is {}.</source>
<translation>Ningún píxel de '{}' es {}.</translation>
</message>
<message>
<source>Zones, probabilities and a class whose area matters need a stratified sample.</source>
<translation>Las zonas, las probabilidades y una clase cuya área importa requieren una muestra estratificada.</translation>
</message>
<message>
<source>{} strata need at least {} points, not {}.</source>
<translation>{} estratos necesitan al menos {} puntos, no {}.</translation>
</message>
<message>
<source>There are only {:,} pixels to draw from, so all were taken.</source>
<translation>Solo hay {:,} píxeles disponibles, así que se tomaron todos.</translation>
</message>
<message>
<source>Each class is split by how sure the map is, which sharpens the estimates.</source>
<translation>Cada clase se divide según lo seguro que está el mapa, lo que afina las estimaciones.</translation>
</message>
<message>
<source>Sharpening needs class probabilities, and single points that were placed at random over this map or within its classes, two or more in each.</source>
<translation>Para afinar se necesitan las probabilidades de las clases, y puntos individuales ubicados al azar en este mapa o dentro de sus clases, dos o más en cada una.</translation>
</message>
<message>
<source>'{}' needs a band of probabilities for each of the {} classes of '{}'.</source>
<translation>'{}' necesita una banda de probabilidades para cada una de las {} clases de '{}'.</translation>
</message>
<message>
<source>'{}' has values below 0, so it holds no probabilities.</source>
<translation>'{}' tiene valores menores que 0, así que no contiene probabilidades.</translation>
</message>
<message>
<source>The points carry their design, {} sampling, and the estimates follow it.</source>
<translation>Los puntos llevan su diseño, un muestreo {}, y las estimaciones lo siguen.</translation>
</message>
<message>
<source>The sizes or weights that the points carry, which add up to {:,.6g}, do not fit this map in any usual unit. The accuracies describe whatever ground they stand for, and there are no adjusted hectares. Assess the map that they were drawn from, or set the sampling design (DESIGN).</source>
<translation>Los tamaños o pesos que llevan los puntos, que suman {:,.6g}, no corresponden a este mapa en ninguna unidad habitual. Las exactitudes describen el terreno que representen, y no hay hectáreas ajustadas. Evalúe el mapa del que se extrajeron, o indique el diseño de muestreo (DESIGN).</translation>
</message>
<message>
<source>No point stands for {:.1%} of the map, such as ground that the sample avoided or where points were passed over. The estimates take it to be like the rest of its stratum, and the intervals allow for anything there.</source>
<translation>Ningún punto representa el {:.1%} del mapa, como el terreno que la muestra evitó o donde se saltaron puntos. Las estimaciones lo suponen igual al resto de su estrato, y los intervalos admiten cualquier cosa allí.</translation>
</message>
<message>
<source>the points of weight {:g}</source>
<translation>los puntos de peso {:g}</translation>
</message>
<message>
<source>{:,} of the {:,.0f} points that were drawn are missing, as after a clip, a filter or a selection.</source>
<translation>Faltan {:,} de los {:,.0f} puntos extraídos, como tras un recorte, un filtro o una selección.</translation>
</message>
<message>
<source>Its variance is taken as that of a simple random sample, which is usually larger.</source>
<translation>Su varianza se toma como la de una muestra aleatoria simple, que suele ser mayor.</translation>
</message>
<message>
<source>Points {} of '{}' have no stratum, so they are not part of its sample. Remove them, or choose a design yourself.</source>
<translation>Los puntos {} de '{}' no tienen estrato, así que no forman parte de su muestra. Elimínelos o elija usted un diseño.</translation>
</message>
<message>
<source>The field '{}' of '{}' must be one positive number in each stratum, but is not at points {}. If the layer joins two samples, assess each by itself.</source>
<translation>El campo '{}' de '{}' debe ser un único número positivo en cada estrato, pero no lo es en los puntos {}. Si la capa reúne dos muestras, evalúe cada una por separado.</translation>
</message>
<message>
<source>{} with no point in the layer</source>
<translation>{} sin ningún punto en la capa</translation>
</message>
<message>
<source>The figures describe the remaining points alone, and there are no adjusted areas. Assess with the whole layer, or clip the map as the sample was clipped. If points were removed at random, set the sampling design (DESIGN).</source>
<translation>Las cifras describen solo los puntos restantes, y no hay áreas ajustadas. Evalúe con la capa entera, o recorte el mapa igual que se recortó la muestra. Si los puntos se quitaron al azar, indique el diseño de muestreo (DESIGN).</translation>
</message>
<message>
<source>strata with no point in the layer</source>
<translation>los estratos sin puntos en la capa</translation>
</message>
<message>
<source>There are also strata with no point in the layer ({:.2%} of the area).</source>
<translation>También hay estratos sin ningún punto en la capa ({:.2%} del área).</translation>
</message>
<message>
<source>'{}' is no sample of the Sampling design tool, so it cannot be topped up.</source>
<translation>'{}' no es una muestra de la herramienta Diseño de muestreo, así que no se puede ampliar.</translation>
</message>
<message>
<source>Points {} of '{}' were drawn from other strata, or were moved. Top up with the same map, design, zones, buffer, probabilities and features to avoid.</source>
<translation>Los puntos {} de '{}' se extrajeron de otros estratos, o se movieron. Amplíe la muestra con el mismo mapa, diseño, zonas, búfer, probabilidades y objetos espaciales que se evitan.</translation>
</message>
<message>
<source>Points were deleted from '{}' or added to it. Top up the whole sample.</source>
<translation>Se eliminaron o añadieron puntos en '{}'. Amplíe la muestra completa.</translation>
</message>
<message>
<source>Figures for zones need reference points, not polygons or a raster.</source>
<translation>Las cifras por zona necesitan puntos de referencia, no polígonos ni un ráster.</translation>
</message>
<message>
<source>Only one class has samples: '{}'. Add another class, or map it alone by spectral angle or distance with a threshold.</source>
<translation>Solo una clase tiene muestras: '{}'. Añada otra clase, o cartografíela sola por ángulo espectral o distancia con un umbral.</translation>
</message>
<message>
<source>Binary encoding needs at least two bands. Use minimum distance.</source>
<translation>La codificación binaria necesita al menos dos bandas. Use mínima distancia.</translation>
</message>
<message>
<source>Training a graph attention network</source>
<translation>Entrenar una red de atención sobre grafos</translation>
</message>
<message>
<source>Covariance shrinkage: {:.1%}.</source>
<translation>Regularización de la covarianza: {:.1%}.</translation>
</message>
<message>
<source>Covariance shrinkage: {}.</source>
<translation>Regularización de la covarianza: {}.</translation>
</message>
<message>
<source>Every class needs a prior above 0. These have none: {}.</source>
<translation>Cada clase necesita una probabilidad a priori mayor que 0. Estas no la tienen: {}.</translation>
</message>
<message>
<source>Neighbours come from a seeded sample of {:,} pixels.</source>
<translation>Los vecinos proceden de una muestra aleatoria reproducible de {:,} píxeles.</translation>
</message>
<message>
<source>There are too few training pixels for {} neighbours; using {}.</source>
<translation>No hay suficientes píxeles de entrenamiento para {} vecinos; se usan {}.</translation>
</message>
<message>
<source>These classes have too few pixels to win a majority of {} votes: {}. Add samples, or use fewer neighbours or distance votes.</source>
<translation>Estas clases no tienen suficientes píxeles para lograr la mayoría de {} votos: {}. Añada muestras, o use menos vecinos o votos por distancia.</translation>
</message>
<message>
<source>its pixels and their classes differ in number</source>
<translation>sus píxeles y las clases de estos difieren en número</translation>
</message>
<message>
<source>Trained for {:.0f} epochs, to a loss of {:.3f}.</source>
<translation>Entrenada durante {:.0f} épocas, hasta una pérdida de {:.3f}.</translation>
</message>
<message>
<source>The network learns from a seeded sample of {:,} pixels.</source>
<translation>La red aprende de una muestra aleatoria reproducible de {:,} píxeles.</translation>
</message>
<message>
<source>Training a random forest</source>
<translation>Entrenar un bosque aleatorio</translation>
</message>
<message>
<source>Each tree learns from its own seeded sample of {:,} pixels.</source>
<translation>Cada árbol aprende de su propia muestra aleatoria reproducible de {:,} píxeles.</translation>
</message>
<message>
<source>This forest would take about {:,} MB, and the limit is {} MB. Use fewer trees, or fewer pixels for each.</source>
<translation>Este bosque ocuparía unos {:,} MB, y el límite es de {} MB. Use menos árboles, o menos píxeles para cada uno.</translation>
</message>
<message>
<source>A signature for each polygon needs training features.</source>
<translation>Una firma por polígono requiere objetos espaciales de entrenamiento.</translation>
</message>
<message>
<source>A spectral angle needs at least two bands. Use minimum distance.</source>
<translation>Un ángulo espectral necesita al menos dos bandas. Use mínima distancia.</translation>
</message>
<message>
<source>A signature of '{}' is 0 in every band, so it has no angle.</source>
<translation>Una firma de '{}' es 0 en todas las bandas, así que no tiene ángulo.</translation>
</message>
<message>
<source>A divergence needs at least two bands. Use minimum distance.</source>
<translation>Una divergencia necesita al menos dos bandas. Use mínima distancia.</translation>
</message>
<message>
<source>A divergence needs positive values, such as reflectance, but a signature of '{}' averages {:.4g}. Use the spectral angle.</source>
<translation>Una divergencia necesita valores positivos, como la reflectancia, pero una firma de '{}' tiene una media de {:.4g}. Use el ángulo espectral.</translation>
</message>
<message>
<source>Training a support vector machine</source>
<translation>Entrenar una máquina de vectores de soporte</translation>
</message>
<message>
<source>Support vectors: {:,}.</source>
<translation>Vectores de soporte: {:,}.</translation>
</message>
<message>
<source>A support vector machine trains on every pair of classes, so it takes at most {}, not {:,}. Use a random forest.</source>
<translation>Una máquina de vectores de soporte se entrena con cada par de clases, por lo que admite como máximo {}, no {:,}. Use un bosque aleatorio.</translation>
</message>
<message>
<source>The machine learns from a seeded sample of {:,} pixels.</source>
<translation>La máquina aprende de una muestra aleatoria reproducible de {:,} píxeles.</translation>
</message>
<message>
<source>Training stopped early for {} pairs of classes. Lower the cost.</source>
<translation>El entrenamiento se detuvo antes de tiempo en {} pares de clases. Reduzca el costo.</translation>
</message>
<message>
<source>its support vectors are malformed</source>
<translation>sus vectores de soporte están mal formados</translation>
</message>
<message>
<source>its trees are too deep</source>
<translation>sus árboles son demasiado profundos</translation>
</message>
<message>
<source>its trees are malformed</source>
<translation>sus árboles están mal formados</translation>
</message>
<message>
<source>Dates such as '{}' do not show whether the day or the month comes first. Write them as 2023-05-31, in the names or under Dates.</source>
<translation>Fechas como '{}' no muestran si va primero el día o el mes. Escríbalas como 2023-05-31, en los nombres o en Fechas.</translation>
</message>
<message>
<source>Write each date as 2023-05-31.</source>
<translation>Escriba cada fecha como 2023-05-31.</translation>
</message>
<message>
<source>Cancelled.</source>
<translation>Cancelado.</translation>
</message>
<message>
<source> and {:,} more</source>
<translation> y {:,} más</translation>
</message>
<message>
<source>or</source>
<translation>o</translation>
</message>
<message>
<source>and</source>
<translation>y</translation>
</message>
<message>
<source>the settings of the components are invalid</source>
<translation>los ajustes de los componentes no son válidos</translation>
</message>
<message>
<source>'{}' is the same everywhere: it has no context.</source>
<translation>'{}' es igual en todas partes: no tiene contexto.</translation>
</message>
<message>
<source>its features do not match</source>
<translation>sus atributos no coinciden</translation>
</message>
<message>
<source>the parts of its context features do not fit together</source>
<translation>las partes de sus atributos de contexto no encajan</translation>
</message>
<message>
<source>the radii for {} must run from 1 to {}</source>
<translation>los radios de {} deben ir de 1 a {}</translation>
</message>
<message>
<source>{} features: {}.</source>
<translation>{} atributos: {}.</translation>
</message>
<message>
<source>Time series: {}.</source>
<translation>Serie temporal: {}.</translation>
</message>
<message>
<source>The network sees as red, green and blue: {}.</source>
<translation>La red ve como rojo, verde y azul: {}.</translation>
</message>
<message>
<source>Gaps are filled from a pixel's other dates, if at least {} are clear.</source>
<translation>Los huecos se rellenan con las otras fechas del píxel, si al menos {} están despejadas.</translation>
</message>
<message>
<source>Pretrained features need an image of one date. Make a composite of the series.</source>
<translation>Los atributos preentrenados necesitan una imagen de una sola fecha. Cree un compuesto de la serie.</translation>
</message>
<message>
<source>Bands left out, of no use on any date: {}.</source>
<translation>Bandas omitidas, por no servir en ninguna fecha: {}.</translation>
</message>
<message>
<source>{} cannot be computed from {}. Keep the product's files together under their own names, choose the sensor, or give the reflectance scale and offset: 0.0001 and 0 for reflectance times 10,000; 0.0000275 and -0.2 for Landsat Collection 2 Level 2.</source>
<translation>No se puede calcular {} a partir de {}. Mantenga juntos los archivos del producto con sus propios nombres, elija el sensor, o indique la escala y el desplazamiento de la reflectancia: 0.0001 y 0 para la reflectancia por 10 000; 0.0000275 y -0.2 para Landsat Colección 2 Nivel 2.</translation>
</message>
<message>
<source>'{}' holds measurements. Segments have a whole number each.</source>
<translation>'{}' contiene mediciones. Cada segmento debe tener un número entero.</translation>
</message>
<message>
<source>No segment of '{}' lies on the imagery. Check its CRS.</source>
<translation>Ningún segmento de '{}' cae sobre las imágenes. Compruebe su SRC.</translation>
</message>
<message>
<source>'{}' has more than {:,} segments, the limit. Segment the scene at a larger scale, or in parts.</source>
<translation>'{}' tiene más de {:,} segmentos, el límite. Segmente la escena con una escala mayor, o por partes.</translation>
</message>
<message>
<source>{} needs about {:,.0f} min for the whole image.</source>
<translation>{} necesita unos {:,.0f} min para toda la imagen.</translation>
</message>
<message>
<source>{} needs about {} s for the whole image.</source>
<translation>{} necesita unos {} s para toda la imagen.</translation>
</message>
<message>
<source>It was made by a newer Spectracover. Update the plugin.</source>
<translation>Se creó con un Spectracover más reciente. Actualice el complemento.</translation>
</message>
<message>
<source>The weights are kept as '{}'.</source>
<translation>Los pesos se guardan como '{}'.</translation>
</message>
<message>
<source>'{}' has no intact .safetensors file of {}. Download {} into it.</source>
<translation>'{}' no tiene un archivo .safetensors intacto de {}. Descargue {} en esa carpeta.</translation>
</message>
<message>
<source>The model needs the weights of {}. Classify once with these pretrained features, or download {} and save it as '{}'.</source>
<translation>El modelo necesita los pesos de {}. Clasifique una vez con estos atributos preentrenados, o descargue {} y guárdelo como '{}'.</translation>
</message>
<message>
<source>Downloading {} MB, once, from {}</source>
<translation>Descargando {} MB, una sola vez, de {}</translation>
</message>
<message>
<source>The file from {} has the wrong checksum.</source>
<translation>El archivo de {} tiene una suma de verificación incorrecta.</translation>
</message>
<message>
<source>The index cannot be computed from '{}': {}. Choose the sensor, or set the band roles, as in 'green=2, nir=4, swir1=5'.</source>
<translation>No se puede calcular el índice a partir de '{}': {}. Elija el sensor o asigne las funciones de las bandas, como en 'green=2, nir=4, swir1=5'.</translation>
</message>
<message>
<source>it is unknown which band is which</source>
<translation>no se sabe qué banda es cuál</translation>
</message>
<message>
<source>{} needs a band known to be {}</source>
<translation>{} necesita una banda identificada como {}</translation>
</message>
<message>
<source>only these bands are known: {}</source>
<translation>solo se conocen estas bandas: {}</translation>
</message>
<message>
<source>Bands: {}.</source>
<translation>Bandas: {}.</translation>
</message>
<message>
<source>There is no band {}: the imagery has {}.</source>
<translation>No existe la banda {}: las imágenes tienen {}.</translation>
</message>
<message>
<source>Its bands allow: {}.</source>
<translation>Sus bandas permiten: {}.</translation>
</message>
<message>
<source>Reflectance is taken to be the stored value {}.</source>
<translation>Se toma como reflectancia el valor almacenado {}.</translation>
</message>
<message>
<source>The values seem to be {}, not reflectance.</source>
<translation>Los valores parecen ser {}, no reflectancia.</translation>
</message>
<message>
<source>Give each role its own band, as in 'red=3, nir=4'. Roles: {}.</source>
<translation>Asigne a cada función su propia banda, como en 'red=3, nir=4'. Funciones: {}.</translation>
</message>
<message>
<source> and one </source>
<translation> y otra como </translation>
</message>
<message>
<source>'{}' is too small or too even to be matched with the training scene. Give a varied scene of at least {} valid pixels.</source>
<translation>'{}' es demasiado pequeña o uniforme para ajustarla a la escena de entrenamiento. Indique una escena variada de al menos {} píxeles válidos.</translation>
</message>
<message>
<source>The land cover of '{}' is very unlike the training scene's, so its matched bands may be off. Mask any cloud, and check the map against some reference.</source>
<translation>La cobertura de '{}' es muy distinta de la de la escena de entrenamiento, así que sus bandas ajustadas pueden estar desviadas. Enmascare las nubes y compruebe el mapa con alguna referencia.</translation>
</message>
<message>
<source>'{}' is on another scale, and the selection takes these bands as they are: {}. Select the features again with it as the target scene.</source>
<translation>'{}' está en otra escala, y la selección toma estas bandas tal cual: {}. Vuelva a seleccionar los atributos con ella como escena de destino.</translation>
</message>
<message>
<source>its bands do not match</source>
<translation>sus bandas no coinciden</translation>
</message>
<message>
<source>The dates, {} to {}, miss the model's season, {} to {} (month-day): no clear one lies within {} days of {}. Add dates from that time of year, or train on this season.</source>
<translation>Las fechas, de {} a {}, no cubren la temporada del modelo, de {} a {} (mes-día): ninguna despejada está a {} días o menos de {}. Añada fechas de esa época del año, o entrene con esta temporada.</translation>
</message>
<message>
<source>The model compares {} years, so it needs dates in each of as many, from {} to {} (month-day).</source>
<translation>El modelo compara {} años, así que necesita fechas en otros tantos, de {} a {} (mes-día).</translation>
</message>
<message>
<source>the radius of its smoothing is invalid</source>
<translation>el radio de su suavizado no es válido</translation>
</message>
<message>
<source>Slopes need to know the size of a pixel, but '{}' has no CRS.</source>
<translation>Las pendientes requieren conocer el tamaño del píxel, pero '{}' no tiene SRC.</translation>
</message>
<message>
<source>Cannot measure slopes in the CRS of '{}'</source>
<translation>No se pueden medir pendientes en el SRC de '{}'</translation>
</message>
<message>
<source>A pixel needs {} clear dates, but the season has only {}.</source>
<translation>Un píxel necesita {} fechas despejadas, pero la temporada solo tiene {}.</translation>
</message>
<message>
<source>Cannot read a CRS</source>
<translation>No se puede leer un SRC</translation>
</message>
<message>
<source>Cannot reproject an extent</source>
<translation>No se puede reproyectar una extensión</translation>
</message>
<message>
<source>Reading files</source>
<translation>La lectura de archivos</translation>
</message>
<message>
<source>it is damaged or incomplete.</source>
<translation>está dañado o incompleto.</translation>
</message>
<message>
<source>Cannot use the QGIS authentication '{}'.</source>
<translation>No se puede usar la autenticación de QGIS '{}'.</translation>
</message>
<message>
<source>{} holds measurements such as {:g}, not classes. Classes are whole numbers or text.</source>
<translation>{} contiene mediciones como {:g}, no clases. Las clases son números enteros o texto.</translation>
</message>
<message>
<source>{} has letters that cannot be read, as in '{}'. Save it as UTF-8, or set the layer's encoding.</source>
<translation>{} tiene letras ilegibles, como en '{}'. Guarde los datos como UTF-8 o defina la codificación de la capa.</translation>
</message>
<message>
<source>{} has more than {:,} different values, the limit for classes. It looks like an id or a measurement.</source>
<translation>{} tiene más de {:,} valores distintos, el límite de clases. Parece un identificador o una medición.</translation>
</message>
<message>
<source>{} has the code {}; the limit is {:,}.</source>
<translation>{} tiene el código {}; el límite es {:,}.</translation>
</message>
<message>
<source>The labels of '{}' are codes, but also text: {}. The code {} would be mapped as {}. Give those features a code, or leave their class empty.</source>
<translation>Las etiquetas de '{}' son códigos, pero también texto: {}. El código {} saldría en el mapa como {}. Dé un código a esos objetos espaciales, o deje su clase vacía.</translation>
</message>
<message>
<source>All the samples are of one group, '{}'. Add samples of another, or map the classes instead of the groups.</source>
<translation>Todas las muestras son de una sola macroclase, '{}'. Añada muestras de otra, o cartografíe las clases en lugar de las macroclases.</translation>
</message>
<message>
<source>`groups` needs a value for each of the {:,} rows.</source>
<translation>`groups` necesita un valor para cada una de las {:,} filas.</translation>
</message>
<message>
<source>Read as one class: {}.</source>
<translation>Se leen como una sola clase: {}.</translation>
</message>
<message>
<source>A pixel's surroundings have {:.0%} of the weight, and gain {:.1f} points. The map is smoothed only if that outweighs its narrow features, about {:.0%} of it.</source>
<translation>El entorno de un píxel tiene el {:.0%} del peso y gana {:.1f} puntos. El mapa solo se suaviza si eso compensa sus elementos estrechos, cerca del {:.0%} de él.</translation>
</message>
<message>
<source>Chosen: {}.</source>
<translation>Elección: {}.</translation>
</message>
<message>
<source>These weights predicted held-out samples best. With few samples they stay near equal, and on a large scene a slow method must earn its time.</source>
<translation>Estos pesos fueron los que mejor predijeron las muestras reservadas. Con pocas muestras quedan casi iguales, y en una escena grande un método lento debe compensar el tiempo que tarda.</translation>
</message>
<message>
<source>The vote got {:.1%} of those samples right. The best alone was {}, with {:.1%}.</source>
<translation>La votación acertó el {:.1%} de esas muestras. El mejor por sí solo fue {}, con el {:.1%}.</translation>
</message>
<message>
<source>Expect an accuracy of {:.0%} to {:.0%}, and assess the map on its own sample.</source>
<translation>Cabe esperar una exactitud del {:.0%} al {:.0%}; evalúe el mapa con una muestra propia.</translation>
</message>
<message>
<source>No method that looks at a pixel's surroundings was tried.</source>
<translation>No se probó ningún método que mire el entorno de un píxel.</translation>
</message>
<message>
<source>Position alone scores {:.1%} on the same folds.</source>
<translation>La posición por sí sola obtiene un {:.1%} en las mismas particiones.</translation>
</message>
<message>
<source>distilled for speed</source>
<translation>con destilación para ganar velocidad</translation>
</message>
<message>
<source>then smoothing over {} pixels</source>
<translation>y después un suavizado de {} píxeles</translation>
</message>
<message>
<source>a graph attention network</source>
<translation>una red de atención sobre grafos</translation>
</message>
<message>
<source>extra trees on the bands</source>
<translation>árboles extra con las bandas</translation>
</message>
<message>
<source>a neural network on the bands</source>
<translation>una red neuronal con las bandas</translation>
</message>
<message>
<source>extra trees on field averages</source>
<translation>árboles extra con promedios por parcela</translation>
</message>
<message>
<source>extra trees on texture and edges</source>
<translation>árboles extra con textura y bordes</translation>
</message>
<message>
<source>Context was not tried: too few separate places have labels.</source>
<translation>No se probó el contexto: hay etiquetas en muy pocos lugares distintos.</translation>
</message>
<message>
<source>Context features were not tried: allow more time for choosing.</source>
<translation>No se probaron los atributos de contexto: dé más tiempo para elegir.</translation>
</message>
<message>
<source>The graph network was not tried: allow more time for choosing.</source>
<translation>No se probó la red sobre grafos: dé más tiempo para elegir.</translation>
</message>
<message>
<source>{} was left out. {}</source>
<translation>Se excluyó {}. {}</translation>
</message>
<message>
<source>{} looks at the whole scene. Give it imagery, not an array.</source>
<translation>{} considera la escena entera. Indique imágenes, no un array.</translation>
</message>
<message>
<source>The clusters explain {:.1%} of the variance in a seeded sample of {:,} pixels. Their centres, band by band:</source>
<translation>Los grupos explican el {:.1%} de la varianza en una muestra aleatoria reproducible de {:,} píxeles. Sus centros, banda por banda:</translation>
</message>
<message>
<source>No row of pixels has a number in every column.</source>
<translation>Ninguna fila de píxeles tiene un número en todas las columnas.</translation>
</message>
<message>
<source>The pixels are all alike, so there is nothing to cluster.</source>
<translation>Todos los píxeles son iguales, así que no hay nada que agrupar.</translation>
</message>
<message>
<source>The pixels make only {} different clusters, not {}.</source>
<translation>Los píxeles forman solo {} grupos distintos, no {}.</translation>
</message>
<message>
<source>{:.1%} of the reference pixels were also trained on, which flatters its figures.</source>
<translation>El {:.1%} de los píxeles de referencia también se usó para entrenar, lo que infla sus cifras.</translation>
</message>
<message>
<source>{} with context</source>
<translation>{} con contexto</translation>
</message>
<message>
<source>Position alone</source>
<translation>Solo la posición</translation>
</message>
<message>
<source>None of the methods can be used. {}</source>
<translation>No se puede usar ninguno de los métodos. {}</translation>
</message>
<message>
<source>Whole {} were held out, {:,} in all, and training pixels within {} pixels of them were left out.</source>
<translation>Se reservaron por entero {}, {:,} en total, y se excluyeron los píxeles de entrenamiento a {} píxeles o menos de ellos.</translation>
</message>
<message>
<source>Cross-validation in {} folds, on {:,} labelled pixels.</source>
<translation>Validación cruzada en {} particiones, con {:,} píxeles etiquetados.</translation>
</message>
<message>
<source>Cross-validation in {} folds, on a seeded {:,} of the {:,} labelled pixels.</source>
<translation>Validación cruzada en {} particiones, con {:,} de los {:,} píxeles etiquetados, sorteados con la semilla.</translation>
</message>
<message>
<source>Whole groups of rows were held out, {:,} in all.</source>
<translation>Se reservaron grupos enteros de filas, {:,} en total.</translation>
</message>
<message>
<source>Rows have no position, so they were held out at random.</source>
<translation>Las filas no tienen posición, así que se reservaron al azar.</translation>
</message>
<message>
<source>plain counts</source>
<translation>recuentos simples</translation>
</message>
<message>
<source>Only one class has samples: '{}'. Add another class.</source>
<translation>Solo una clase tiene muestras: '{}'. Añada otra clase.</translation>
</message>
<message>
<source>polygons</source>
<translation>polígonos</translation>
</message>
<message>
<source>blocks about {} pixels wide</source>
<translation>bloques de unos {} píxeles de ancho</translation>
</message>
<message>
<source>Training on {:,} superpixels, {:,} of them labelled.</source>
<translation>Entrenando con {:,} superpíxeles, {:,} de ellos etiquetados.</translation>
</message>
<message>
<source>A pixel's own spectrum gets a weight of {:.2f}.</source>
<translation>El espectro del propio píxel recibe un peso de {:.2f}.</translation>
</message>
<message>
<source>Importance needs training pixels, not a library or the statistics of objects.</source>
<translation>La importancia necesita píxeles de entrenamiento, no una biblioteca ni estadísticas de objetos.</translation>
</message>
<message>
<source>'{}' has values for fewer than two of the imagery's bands.</source>
<translation>'{}' tiene valores para menos de dos bandas de las imágenes.</translation>
</message>
<message>
<source>'{}' is a spectral library, which can train only {}. Other methods need features or a raster; a table of points needs columns x and y.</source>
<translation>'{}' es una biblioteca espectral, que solo puede entrenar {}. Los demás métodos necesitan objetos espaciales o un ráster; una tabla de puntos necesita columnas x e y.</translation>
</message>
<message>
<source>Spectra left out, without a class or any value: {:,}.</source>
<translation>Espectros omitidos, sin clase o sin ningún valor: {:,}.</translation>
</message>
<message>
<source>Bands left out, not covered by the library: {}.</source>
<translation>Bandas omitidas, no cubiertas por la biblioteca: {}.</translation>
</message>
<message>
<source>It runs from {:g} to {:g} nm.</source>
<translation>Abarca de {:g} a {:g} nm.</translation>
</message>
<message>
<source>There is no method '{}'. Choose from: {}.</source>
<translation>No existe el método '{}'. Elija entre: {}.</translation>
</message>
<message>
<source>Each training pixel counted below stands for one whole object.</source>
<translation>Cada píxel de entrenamiento contado a continuación representa un objeto entero.</translation>
</message>
<message>
<source>There are {:,} rows of pixels but {:,} labels.</source>
<translation>Hay {:,} filas de píxeles pero {:,} etiquetas.</translation>
</message>
<message>
<source>No row of pixels has both a label and a number in every column.</source>
<translation>Ninguna fila de píxeles tiene a la vez una etiqueta y un número en todas las columnas.</translation>
</message>
<message>
<source>Deciding by the statistics of objects needs segments. Give them too.</source>
<translation>Para decidir por las estadísticas de los objetos hacen falta segmentos. Indíquelos también.</translation>
</message>
<message>
<source>The statistics of objects take the place of context and smoothing. Leave those out, or decide by vote.</source>
<translation>Las estadísticas de los objetos sustituyen al contexto y al suavizado. Omítalos, o decida por votación.</translation>
</message>
<message>
<source>Dates, added features, context, smoothing and objects' statistics need training pixels, not a library.</source>
<translation>Las fechas, los atributos añadidos, el contexto, el suavizado y las estadísticas de objetos necesitan píxeles de entrenamiento, no una biblioteca.</translation>
</message>
<message>
<source>The model's features are computed from these bands.</source>
<translation>Los atributos del modelo se calculan a partir de estas bandas.</translation>
</message>
<message>
<source>That makes {:,} features; the limit is {:,}. Ask for fewer.</source>
<translation>Eso da {:,} atributos; el límite es {:,}. Pida menos.</translation>
</message>
<message>
<source>Cannot open '{}'</source>
<translation>No se puede abrir '{}'</translation>
</message>
<message>
<source>'{}' holds features that were fitted to one scene, which cannot be joined with added features. Leave it out, and use the classifier's option for context.</source>
<translation>'{}' contiene atributos ajustados a una escena, que no pueden unirse con atributos añadidos. Omítalo, y use la opción de contexto del clasificador.</translation>
</message>
<message>
<source>The recipe in the metadata of '{}' cannot be read ({}). Make the file again.</source>
<translation>No se puede leer la receta en los metadatos de '{}' ({}). Vuelva a crear el archivo.</translation>
</message>
<message>
<source>The features in '{}' were fitted anew, so they do not mean what the model's did. Give the raw bands instead: the model computes its own features.</source>
<translation>Los atributos de '{}' se ajustaron de nuevo, así que no significan lo mismo que los del modelo. Indique las bandas originales: el modelo calcula sus propios atributos.</translation>
</message>
<message>
<source>it is of another format</source>
<translation>es de otro formato</translation>
</message>
<message>
<source>it holds NaN</source>
<translation>contiene NaN</translation>
</message>
<message>
<source>it has no classes or too many</source>
<translation>no tiene clases o tiene demasiadas</translation>
</message>
<message>
<source>its profiles differ</source>
<translation>sus perfiles difieren</translation>
</message>
<message>
<source>'{}' unpacks to more than {:,} MB, the limit for models.</source>
<translation>'{}' ocupa descomprimido más de {:,} MB, el límite para los modelos.</translation>
</message>
<message>
<source>its classes do not match its legend</source>
<translation>sus clases no coinciden con su leyenda</translation>
</message>
<message>
<source>its parts do not match</source>
<translation>sus partes no coinciden</translation>
</message>
<message>
<source>'{}' was saved by a newer Spectracover. Update the plugin to open it.</source>
<translation>'{}' se guardó con un Spectracover más reciente. Actualice el complemento para abrirlo.</translation>
</message>
<message>
<source>Cannot read the model '{}': {}.</source>
<translation>No se puede leer el modelo '{}': {}.</translation>
</message>
<message>
<source>'{}' is damaged or is not a Spectracover model ({}).</source>
<translation>'{}' está dañado o no es un modelo de Spectracover ({}).</translation>
</message>
<message>
<source>Scenes mapped: {:,}; already finished: {:,}</source>
<translation>Escenas clasificadas: {:,}; ya terminadas: {:,}</translation>
</message>
<message>
<source>'{}' is not a folder.</source>
<translation>'{}' no es una carpeta.</translation>
</message>
<message>
<source>The maps would be taken for scenes. Give them a folder of their own.</source>
<translation>Los mapas se tomarían por escenas. Deles una carpeta propia.</translation>
</message>
<message>
<source>'{}' holds no scenes: rasters, products or folders of bands.</source>
<translation>'{}' no contiene escenas: rásteres, productos o carpetas de bandas.</translation>
</message>
<message>
<source>Scene {:,} of {:,}: {}</source>
<translation>Escena {:,} de {:,}: {}</translation>
</message>
<message>
<source>{}; failed: {:,}. Mend or remove those, and run again to do only them. {}</source>
<translation>{}; fallidas: {:,}. Corríjalas o quítelas, y ejecute de nuevo para procesar solo esas. {}</translation>
</message>
<message>
<source>There is nothing to map: every scene is masked or is nodata.</source>
<translation>No hay nada que clasificar: todas las escenas están enmascaradas o sin datos.</translation>
</message>
<message>
<source>Its map is already finished.</source>
<translation>Su mapa ya está terminado.</translation>
</message>
<message>
<source>'{}' and '{}' would get the same map. Move or rename one.</source>
<translation>'{}' y '{}' tendrían el mismo mapa. Mueva o renombre una de las dos.</translation>
</message>
<message>
<source>Cannot read '{}'</source>
<translation>No se puede leer '{}'</translation>
</message>
<message>
<source>It gets no map. {}</source>
<translation>No tendrá mapa. {}</translation>
</message>
<message>
<source>Mapped areas (pixel counts; the accuracy assessment adjusts them for error):</source>
<translation>Áreas cartografiadas (recuento de píxeles; la evaluación de la exactitud las corrige por el error):</translation>
</message>
<message>
<source>{} (code {}): {:,} pixels{}, {:.1%}</source>
<translation>{} (código {}): {:,} píxeles{}, {:.1%}</translation>
</message>
<message>
<source>Fewer than {} clear dates, or masked: {:,} pixels</source>
<translation>Con menos de {} fechas despejadas, o enmascarados: {:,} píxeles</translation>
</message>
<message>
<source>Most of the scene is not mapped: {:,} of {:,} pixels have fewer than {} clear dates.</source>
<translation>La mayor parte de la escena queda sin clasificar: {:,} de {:,} píxeles tienen menos de {} fechas despejadas.</translation>
</message>
<message>
<source>Nodata or masked: {:,} pixels</source>
<translation>Sin datos o enmascarados: {:,} píxeles</translation>
</message>
<message>
<source>Most of the scene is not mapped: {:,} of {:,} pixels are nodata in some band.</source>
<translation>La mayor parte de la escena queda sin cartografiar: {:,} de {:,} píxeles están sin datos en alguna banda.</translation>
</message>
<message>
<source>Objects are classified on one machine. Leave out the Dask cluster.</source>
<translation>Los objetos se clasifican en un solo equipo. Omita el clúster de Dask.</translation>
</message>
<message>
<source>The classes' shares cannot be re-estimated for a model of objects.</source>
<translation>Las proporciones de las clases no pueden reestimarse para un modelo de objetos.</translation>
</message>
<message>
<source>The model looks at each pixel's surroundings, and was trained on a pixel size of {:.6g}, not {:.6g}. Resample the imagery to that size, or train again.</source>
<translation>El modelo mira el entorno de cada píxel, y se entrenó con un tamaño de píxel de {:.6g}, no de {:.6g}. Remuestree las imágenes a ese tamaño, o vuelva a entrenar.</translation>
</message>
<message>
<source>Nearly the whole map is '{}'. Check that the imagery is like the training data.</source>
<translation>Casi todo el mapa es '{}'. Compruebe que las imágenes se parecen a los datos de entrenamiento.</translation>
</message>
<message>
<source>There is nothing to map: every pixel has fewer than {} clear dates, or is masked.</source>
<translation>No hay nada que clasificar: todos los píxeles tienen menos de {} fechas despejadas, o están enmascarados.</translation>
</message>
<message>
<source>There is nothing to map: every pixel is masked or is nodata in some band.</source>
<translation>No hay nada que clasificar: todos los píxeles están enmascarados o sin datos en alguna banda.</translation>
</message>
<message>
<source>The model's bands were matched by wavelength.</source>
<translation>Las bandas del modelo se emparejaron por longitud de onda.</translation>
</message>
<message>
<source>The model's bands were matched by name.</source>
<translation>Las bandas del modelo se emparejaron por nombre.</translation>
</message>
<message>
<source>The model's bands were matched by file name.</source>
<translation>Las bandas del modelo se emparejaron por nombre de archivo.</translation>
</message>
<message>
<source>The bands have no names or wavelengths to compare, so they are taken in order.</source>
<translation>Las bandas no tienen nombres ni longitudes de onda que comparar, así que se toman en orden.</translation>
</message>
<message>
<source>'{}' as band {} instead of {}</source>
<translation>'{}' como banda {} en lugar de {}</translation>
</message>
<message>
<source>The imagery's dates were put in the order of the model's.</source>
<translation>Las fechas de las imágenes se pusieron en el orden de las del modelo.</translation>
</message>
<message>
<source>The model was trained on {} bands{}, but the imagery has {}, and they cannot be matched by name or wavelength. If they are of one sensor, name it in Stack bands.</source>
<translation>El modelo se entrenó con {} bandas{}, pero las imágenes tienen {}, y no pueden emparejarse por nombre ni por longitud de onda. Si son de un mismo sensor, indíquelo en Apilar bandas.</translation>
</message>
<message>
<source>The bands do not match the model's, and may be from another sensor. The imagery has {}.</source>
<translation>Las bandas no coinciden con las del modelo, y pueden ser de otro sensor. Las imágenes tienen {}.</translation>
</message>
<message>
<source>{:g} nm in place of {:g} nm</source>
<translation>{:g} nm en lugar de {:g} nm</translation>
</message>
<message>
<source>'{}' in place of '{}'</source>
<translation>'{}' en lugar de '{}'</translation>
</message>
<message>
<source>Pixels unlike the training data, where the map is a guess: {:.1%}.</source>
<translation>Píxeles distintos de los datos de entrenamiento, donde el mapa es una conjetura: {:.1%}.</translation>
</message>
<message>
<source>This model keeps no training spectra, so pixels unlike them cannot be marked. Train and save it again with a supervised classifier, or leave that output out.</source>
<translation>Este modelo no guarda espectros de entrenamiento, así que no pueden marcarse los píxeles distintos de ellos. Vuelva a entrenarlo y guardarlo con un clasificador supervisado, u omita esa salida.</translation>
</message>
<message>
<source>{} of the {} dates lie in the model's season.</source>
<translation>{} de las {} fechas caen en la temporada del modelo.</translation>
</message>
<message>
<source>The model uses terrain. Give the height model of this place too.</source>
<translation>El modelo usa el relieve. Indique también el modelo de alturas de este lugar.</translation>
</message>
<message>
<source>The model needs a time series of {}, but the imagery does not have several dates. If only its names lack them, give them under Dates.</source>
<translation>El modelo necesita una serie temporal de {}, pero las imágenes no tienen varias fechas. Si solo faltan en sus nombres, indíquelas en Fechas.</translation>
</message>
<message>
<source>Dates that do not have {}: {}.</source>
<translation>Fechas que no tienen {}: {}.</translation>
</message>
<message>
<source>This model classifies objects by their statistics, so it needs segments. Segment the imagery at the scale that was used in training.</source>
<translation>Este modelo clasifica objetos por sus estadísticas, así que necesita segmentos. Segmente las imágenes con la escala usada en el entrenamiento.</translation>
</message>
<message>
<source>Cannot show the preview in the map's CRS</source>
<translation>No se puede mostrar la vista previa en el SRC del mapa</translation>
</message>
<message>
<source>This model looks at each pixel's neighbours. Zoom in to preview it.</source>
<translation>Este modelo considera los vecinos de cada píxel. Acerque el mapa para ver la vista previa.</translation>
</message>
<message>
<source>The view is outside the study area.</source>
<translation>La vista está fuera del área de estudio.</translation>
</message>
<message>
<source>{} {:.1%} to {:.1%}</source>
<translation>{} de {:.1%} a {:.1%}</translation>
</message>
<message>
<source>Priors, re-estimated on this scene: {}.</source>
<translation>Probabilidades a priori, reestimadas en esta escena: {}.</translation>
</message>
<message>
<source>The classes' shares cannot be re-estimated for a model of the method '{}', which has no priors. Turn that option off, or train maximum likelihood, a neural network, a random forest or nearest neighbours.</source>
<translation>Las proporciones de las clases no pueden reestimarse para un modelo del método '{}', que no tiene probabilidades a priori. Desactive esa opción, o entrene máxima verosimilitud, una red neuronal, un bosque aleatorio o vecinos más cercanos.</translation>
</message>
<message>
<source>A worker on '{}' cannot see '{}'.</source>
<translation>Un nodo de trabajo en '{}' no puede ver '{}'.</translation>
</message>
<message>
<source>A worker on '{}' sees a different file at '{}'.</source>
<translation>Un nodo de trabajo en '{}' ve un archivo distinto en '{}'.</translation>
</message>
<message>
<source>Workers read the imagery themselves, so put it on storage that every machine reaches by the same path.</source>
<translation>Los nodos de trabajo leen las imágenes por sí mismos, así que póngalas en un almacenamiento al que todos los equipos accedan por la misma ruta.</translation>
</message>
<message>
<source>A worker on '{}' has Spectracover {}.</source>
<translation>Un nodo de trabajo en '{}' tiene Spectracover {}.</translation>
</message>
<message>
<source>This model looks at each pixel's surroundings, which a table of pixels lacks. Use classify on the imagery.</source>
<translation>Este modelo considera el entorno de cada píxel, del que carece una tabla de píxeles. Use classify con las imágenes.</translation>
</message>
<message>
<source>Expected an array of pixels. Imagery in files takes labels in files.</source>
<translation>Se esperaba un array de píxeles. Las imágenes en archivos requieren etiquetas en archivos.</translation>
</message>
<message>
<source>Pixels need a row for each pixel and a column for each band, not shape {}.</source>
<translation>Los píxeles necesitan una fila por píxel y una columna por banda, no la forma {}.</translation>
</message>
<message>
<source>The pixels have {} columns, but the model was trained on {} bands. Give a row for each pixel and a column for each band.</source>
<translation>Los píxeles tienen {} columnas, pero el modelo se entrenó con {} bandas. Indique una fila por píxel y una columna por banda.</translation>
</message>
<message>
<source>No label of '{}' lies on a valid pixel of '{}'.</source>
<translation>Ninguna etiqueta de '{}' cae sobre un píxel válido de '{}'.</translation>
</message>
<message>
<source>The table has no single column for these of the model's bands: {}. It has: {}. Rename its columns, or give a plain array in the model's order.</source>
<translation>La tabla no tiene una columna única para estas bandas del modelo: {}. Tiene: {}. Cambie el nombre de sus columnas, o indique una matriz simple en el orden del modelo.</translation>
</message>
<message>
<source>Pixels must be numbers: {}.</source>
<translation>Los píxeles deben ser números: {}.</translation>
</message>
<message>
<source>The labelled pixels hold more than {:,} values, the limit for a table. Label fewer pixels, or choose fewer bands.</source>
<translation>Los píxeles etiquetados contienen más de {:,} valores, el límite de una tabla. Etiquete menos píxeles, o elija menos bandas.</translation>
</message>
<message>
<source>Training pixels: {}.</source>
<translation>Píxeles de entrenamiento: {}.</translation>
</message>
<message>
<source>No label of '{}' lies on a valid pixel of '{}'. Check that they cover the same place and that each has the right CRS.</source>
<translation>Ninguna etiqueta de '{}' cae sobre un píxel válido de '{}'. Compruebe que cubren el mismo lugar y que cada uno tiene el SRC correcto.</translation>
</message>
<message>
<source>Classes that dominate no segment, and will not be mapped: {}. Segment at a smaller scale.</source>
<translation>Clases que no dominan ningún segmento y no aparecerán en el mapa: {}. Segmente con una escala menor.</translation>
</message>
<message>
<source>No label lies on a segment of '{}'.</source>
<translation>Ninguna etiqueta cae sobre un segmento de '{}'.</translation>
</message>
<message>
<source>The imagery seems to be on another scale than the model: the values of the imagery carry an offset of {:,g}, as Sentinel-2's do since 2022, and those of the training data do not.</source>
<translation>Las imágenes parecen estar en otra escala que el modelo: sus valores llevan un desplazamiento de {:,g}, como los de Sentinel-2 desde 2022, y los de los datos de entrenamiento no.</translation>
</message>
<message>
<source>The imagery seems to be on another scale than the model: the values of the training data carry an offset of {:,g}, as Sentinel-2's do since 2022, and those of the imagery do not.</source>
<translation>Las imágenes parecen estar en otra escala que el modelo: los valores de los datos de entrenamiento llevan un desplazamiento de {:,g}, como los de Sentinel-2 desde 2022, y los de las imágenes no.</translation>
</message>
<message>
<source>Give the imagery an offset of {:,g} in Stack bands, or turn off the check of values.</source>
<translation>Dé a las imágenes un desplazamiento de {:,g} en Apilar bandas, o desactive la comprobación de valores.</translation>
</message>
<message>
<source>The imagery's stored values are scaled as those of the training data were.</source>
<translation>Los valores almacenados de las imágenes se escalan como los de los datos de entrenamiento.</translation>
</message>
<message>
<source>The imagery seems to be on another scale than the model: {} runs from about {:.4g} to {:.4g}, but was {:.4g} to {:.4g} in training. Give it the same scale and units, or turn off the check of values if it really is this unlike.</source>
<translation>Las imágenes parecen estar en otra escala que el modelo: {} va aproximadamente de {:.4g} a {:.4g}, pero iba de {:.4g} a {:.4g} en el entrenamiento. Deles la misma escala y las mismas unidades, o desactive la comprobación de valores si de verdad son tan distintas.</translation>
</message>
<message>
<source>The bands seem to be in another order than in training: their values fit the model far better as {}. Stack them in the training imagery's order, or turn off the check of values if this order is right.</source>
<translation>Las bandas parecen estar en otro orden que en el entrenamiento: sus valores se ajustan mucho mejor al modelo como {}. Apílelas en el orden de las imágenes de entrenamiento, o desactive la comprobación de valores si este orden es correcto.</translation>
</message>
<message>
<source>Overall accuracy: {:.1%}.</source>
<translation>Exactitud global: {:.1%}.</translation>
</message>
<message>
<source>a raster of strata</source>
<translation>un ráster de estratos</translation>
</message>
<message>
<source>a label raster</source>
<translation>un ráster de etiquetas</translation>
</message>
<message>
<source>Give a level such as 0.9 or 90.</source>
<translation>Indique un nivel como 0.9 o 90.</translation>
</message>
<message>
<source>a raster of segments</source>
<translation>un ráster de segmentos</translation>
</message>
<message>
<source>Give training features, a training raster or a spectral library: only one.</source>
<translation>Indique objetos espaciales de entrenamiento, un ráster de entrenamiento o una biblioteca espectral: solo una de las tres opciones.</translation>
</message>
<message>
<source>Composite of {:,} scenes: {}.</source>
<translation>Compuesto de {:,} escenas: {}.</translation>
</message>
<message>
<source>Pixels with no clear date, which are nodata: {:,}.</source>
<translation>Píxeles sin ninguna fecha despejada, que quedan sin datos: {:,}.</translation>
</message>
<message>
<source>No scene is of {}, so it cannot be left out.</source>
<translation>Ninguna escena es del {}, así que no se puede omitir.</translation>
</message>
<message>
<source>Every date is left out.</source>
<translation>Se omiten todas las fechas.</translation>
</message>
<message>
<source>Give the first and the last date.</source>
<translation>Indique la primera y la última fecha.</translation>
</message>
<message>
<source>Give the scale as well as the offset.</source>
<translation>Indique la escala además del desplazamiento.</translation>
</message>
<message>
<source>'{}' has no labels. Give answers, or name their fields.</source>
<translation>'{}' no tiene etiquetas. Indique respuestas, o los nombres de sus campos.</translation>
</message>
<message>
<source>a mask</source>
<translation>una máscara</translation>
</message>
<message>
<source>Indices, in band order: {}.</source>
<translation>Índices, en el orden de las bandas: {}.</translation>
</message>
<message>
<source>{} features, from {} components.</source>
<translation>{} atributos, a partir de {} componentes.</translation>
</message>
<message>
<source>Name an output: the segments, their polygons or both.</source>
<translation>Indique una salida: los segmentos, sus polígonos o ambos.</translation>
</message>
<message>
<source>Segments: {:,}.</source>
<translation>Segmentos: {:,}.</translation>
</message>
<message>
<source>a height model</source>
<translation>un modelo de alturas</translation>
</message>
<message>
<source>The class table is empty. Give a row for each class to change.</source>
<translation>La tabla de clases está vacía. Indique una fila por cada clase que cambiar.</translation>
</message>
<message>
<source>Give a cell size or a raster to take the grid from, not both.</source>
<translation>Indique un tamaño de celda o un ráster del que tomar la cuadrícula, no ambos.</translation>
</message>
<message>
<source>Give training features with their class field, or a training raster</source>
<translation>Indique objetos espaciales de entrenamiento con su campo de clase, o un ráster de entrenamiento</translation>
</message>
<message>
<source>Give reference features with their class field, or a reference raster</source>
<translation>Indique objetos espaciales de referencia con su campo de clase, o un ráster de referencia</translation>
</message>
<message>
<source>{}, not both.</source>
<translation>{}, no ambos.</translation>
</message>
<message>
<source>The training features are the reference, so that is split in two instead.</source>
<translation>Los objetos de entrenamiento son la referencia, así que esta se divide en dos.</translation>
</message>
<message>
<source>Give a number from {:g} upwards.</source>
<translation>Indique un número igual o mayor que {:g}.</translation>
</message>
<message>
<source>{} ({}) cannot be {!r}. {}</source>
<translation>{} ({}) no puede ser {!r}. {}</translation>
</message>
<message>
<source>Give a number.</source>
<translation>Indique un número.</translation>
</message>
<message>
<source>Give a number from {:g} to {:,.10g}.</source>
<translation>Indique un número de {:g} a {:,.10g}.</translation>
</message>
<message>
<source>{} has no option '{}'. It has: {}.</source>
<translation>{} no tiene la opción '{}'. Tiene: {}.</translation>
</message>
<message>
<source>That comma may mark decimals or thousands; use a point or none.</source>
<translation>Esa coma puede marcar decimales o miles; use un punto o ningún separador.</translation>
</message>
<message>
<source>Give a whole number.</source>
<translation>Indique un número entero.</translation>
</message>
<message>
<source>Give True or False.</source>
<translation>Indique True o False.</translation>
</message>
<message>
<source>Choose from: {}.</source>
<translation>Elija entre: {}.</translation>
</message>
<message>
<source>Give 1 to 10 whole numbers.</source>
<translation>Indique de 1 a 10 números enteros.</translation>
</message>
<message>
<source>It has {} values for {} classes. {}</source>
<translation>Tiene {} valores para {} clases. {}</translation>
</message>
<message>
<source>Use a point for decimals, or a semicolon between two values.</source>
<translation>Use un punto para los decimales, o un punto y coma entre dos valores.</translation>
</message>
<message>
<source>The output '{}' must end in {}.</source>
<translation>La salida '{}' debe terminar en {}.</translation>
</message>
<message>
<source>The output '{}' is a folder or a device. Name a file.</source>
<translation>La salida '{}' es una carpeta o un dispositivo. Indique un archivo.</translation>
</message>
<message>
<source>The output '{}' is part of a shapefile. Choose another name.</source>
<translation>La salida '{}' es parte de un shapefile. Elija otro nombre.</translation>
</message>
<message>
<source>The output '{}' is also an input. Choose another name.</source>
<translation>La salida '{}' es también una entrada. Elija otro nombre.</translation>
</message>
<message>
<source>Cannot write '{}': '{}' is read-only.</source>
<translation>No se puede escribir '{}': '{}' es de solo lectura.</translation>
</message>
<message>
<source>Cannot replace '{}', which is open in another program. Close it there, or choose another name.</source>
<translation>No se puede reemplazar '{}', que está abierto en otro programa. Ciérrelo allí, o elija otro nombre.</translation>
</message>
<message>
<source>Cannot write '{}': {}.</source>
<translation>No se puede escribir '{}': {}.</translation>
</message>
<message>
<source>Cannot write the results: {}</source>
<translation>No se pueden escribir los resultados: {}</translation>
</message>
<message>
<source>in a terminal</source>
<translation>en una terminal</translation>
</message>
<message>
<source>{} needs {}, which could not be imported ({}). Run this command {}, then restart QGIS or Python:</source>
<translation>{} necesita {}, que no se pudo importar ({}). Ejecute este comando {}, y luego reinicie QGIS o Python:</translation>
</message>
<message>
<source>in the OSGeo4W Shell</source>
<translation>en OSGeo4W Shell</translation>
</message>
<message>
<source>with the Python inside QGIS.app</source>
<translation>con el Python incluido en QGIS.app</translation>
</message>
<message>
<source>Cannot measure areas in the raster's CRS</source>
<translation>No se pueden medir áreas en el SRC del ráster</translation>
</message>
<message>
<source>'{}' has no bands of its own. Choose one of its parts: {}. For a Sentinel-2 product, use Stack bands.</source>
<translation>'{}' no tiene bandas propias. Elija una de sus partes: {}. Para un producto Sentinel-2, use Apilar bandas.</translation>
</message>
<message>
<source>'{}' holds complex values. Convert them to amplitude first.</source>
<translation>'{}' contiene valores complejos. Conviértalos primero a amplitud.</translation>
</message>
<message>
<source>Cannot place '{}' by its control points</source>
<translation>No se puede situar '{}' por sus puntos de control</translation>
</message>
<message>
<source>Cannot open the raster '{}'</source>
<translation>No se puede abrir el ráster '{}'</translation>
</message>
<message>
<source>Bands chosen: {}.</source>
<translation>Bandas elegidas: {}.</translation>
</message>
<message>
<source>flagged bad</source>
<translation>marcada como defectuosa</translation>
</message>
<message>
<source>Bands left out, {}: {}.</source>
<translation>Bandas omitidas ({}): {}.</translation>
</message>
<message>
<source>Every band of '{}' is {}.</source>
<translation>Ninguna banda de '{}' es utilizable. Motivo: {}.</translation>
</message>
<message>
<source>nodata everywhere</source>
<translation>sin datos en toda su extensión</translation>
</message>
<message>
<source>It has a band twice.</source>
<translation>Hay una banda repetida.</translation>
</message>
<message>
<source>constant</source>
<translation>constante</translation>
</message>
<message>
<source>Give positions and ranges from 1, such as 1-4, 7.</source>
<translation>Indique posiciones e intervalos a partir de 1, como 1-4, 7.</translation>
</message>
<message>
<source>a copy of {}</source>
<translation>copia de {}</translation>
</message>
<message>
<source>numbers of unknown scale</source>
<translation>números de escala desconocida</translation>
</message>
<message>
<source>reflectance</source>
<translation>reflectancia</translation>
</message>
<message>
<source>radiance</source>
<translation>radiancia</translation>
</message>
<message>
<source>digital numbers</source>
<translation>niveles digitales</translation>
</message>
<message>
<source>digital numbers with a large offset</source>
<translation>niveles digitales con un gran desplazamiento</translation>
</message>
<message>
<source>heights</source>
<translation>alturas</translation>
</message>
<message>
<source>'{}' has {} bands, but {} has a single one.</source>
<translation>'{}' tiene {} bandas, pero {} tiene una sola.</translation>
</message>
<message>
<source>'{}' holds measurements, not classes. Codes are whole numbers.</source>
<translation>'{}' contiene mediciones, no clases. Los códigos son números enteros.</translation>
</message>
<message>
<source>'{}' has more than {:,} different values, the limit for classes. It looks like an image, not a raster of classes.</source>
<translation>'{}' tiene más de {:,} valores distintos, el límite de clases. Parece una imagen, no un ráster de clases.</translation>
</message>
<message>
<source>In '{}', {} is taken as nodata ({:,} pixels). If it is a class, give it a name in the layer's symbology.</source>
<translation>En '{}', {} se toma como sin datos ({:,} píxeles). Si es una clase, dele un nombre en la simbología de la capa.</translation>
</message>
<message>
<source>'{}' is nodata everywhere.</source>
<translation>'{}' está sin datos en toda su extensión.</translation>
</message>
<message>
<source>Every pixel of '{}' is unclassified.</source>
<translation>Todos los píxeles de '{}' están sin clasificar.</translation>
</message>
<message>
<source>{} has no class '{}'. It has: {}.</source>
<translation>{} no tiene la clase '{}'. Tiene: {}.</translation>
</message>
<message>
<source>The metadata item {} of '{}' is damaged.</source>
<translation>El elemento de metadatos {} de '{}' está dañado.</translation>
</message>
<message>
<source>a map</source>
<translation>un mapa</translation>
</message>
<message>
<source>Cannot read the legend of '{}'</source>
<translation>No se puede leer la leyenda de '{}'</translation>
</message>
<message>
<source>Install the same Spectracover, NumPy and GDAL there as here.</source>
<translation>Instale allí las mismas versiones de Spectracover, NumPy y GDAL que aquí.</translation>
</message>
<message>
<source>Running on a cluster</source>
<translation>La ejecución en un clúster</translation>
</message>
<message>
<source>Dask cluster: {:,} workers with {:,} threads.</source>
<translation>Clúster de Dask: {:,} trabajadores con {:,} hilos.</translation>
</message>
<message>
<source>Cannot reach a Dask scheduler at '{}' ({}). Give the address that 'dask scheduler' prints, such as tcp://host:8786.</source>
<translation>No se puede conectar con un planificador de Dask en '{}' ({}). Indique la dirección que muestra 'dask scheduler', como tcp://host:8786.</translation>
</message>
<message>
<source>The Dask client is closed. Connect a new one.</source>
<translation>El cliente de Dask está cerrado. Conecte uno nuevo.</translation>
</message>
<message>
<source>The version of {} is {} here, but {}.</source>
<translation>La versión de {} es {} aquí, pero {}.</translation>
</message>
<message>
<source>Expected a Dask client or an address, not {}.</source>
<translation>Se esperaba un cliente de Dask o una dirección, no {}.</translation>
</message>
<message>
<source>Several workers died over the same window. Their logs say why; if they ran out of memory, allow 400 MB for each of their threads.</source>
<translation>Varios trabajadores fallaron en la misma ventana. Sus registros indican la causa; si se quedaron sin memoria, asigne 400 MB a cada uno de sus hilos.</translation>
</message>
<message>
<source>The Dask scheduler was lost, or it cancelled the work.</source>
<translation>Se perdió la conexión con el planificador de Dask, o este canceló el trabajo.</translation>
</message>
<message>
<source>The Dask cluster has no workers. Start some with 'dask worker'.</source>
<translation>El clúster de Dask no tiene trabajadores. Inicie algunos con 'dask worker'.</translation>
</message>
<message>
<source>the scheduler</source>
<translation>el planificador</translation>
</message>
<message>
<source>Cannot import {} on {}. {}</source>
<translation>No se puede importar {} en {}. {}</translation>
</message>
<message>
<source>{} on {}</source>
<translation>{} en {}</translation>
</message>
<message>
<source>{} The results may differ in their last digits.</source>
<translation>{} Los resultados pueden diferir en sus últimas cifras.</translation>
</message>
<message>
<source>In '{}' and the other dates, {} is taken as nodata. If it is a real value, set another nodata value in the layers' transparency.</source>
<translation>En '{}' y las demás fechas, {} se toma como sin datos. Si es un valor real, asigne otro valor sin datos en la transparencia de las capas.</translation>
</message>
<message>
<source>'{}' has pixels that are {} in every band, which are taken as nodata. If they are real values, set another nodata value in the layer's transparency.</source>
<translation>'{}' tiene píxeles que valen {} en todas las bandas, y se toman como sin datos. Si son valores reales, asigne otro valor sin datos en la transparencia de la capa.</translation>
</message>
<message>
<source>The imagery is decoded once, into {:,} MB of temporary files.</source>
<translation>Las imágenes se decodifican una sola vez, en {:,} MB de archivos temporales.</translation>
</message>
<message>
<source>The features are computed once, into {:,} MB of temporary files.</source>
<translation>Los atributos se calculan una sola vez, en {:,} MB de archivos temporales.</translation>
</message>
<message>
<source>{:,} × {:,} pixels of {:.6g} × {:.6g}</source>
<translation>{:,} × {:,} píxeles de {:.6g} × {:.6g}</translation>
</message>
<message>
<source>Cannot read the raster's CRS</source>
<translation>No se puede leer el SRC del ráster</translation>
</message>
<message>
<source>degrees</source>
<translation>grados</translation>
</message>
<message>
<source>Cannot reproject between the rasters</source>
<translation>No se puede reproyectar entre los rásteres</translation>
</message>
<message>
<source>'{}' is cut short: it has {:,} bytes, but its header needs {:,}. Download or copy it again.</source>
<translation>'{}' está incompleto: tiene {:,} bytes, pero su cabecera necesita {:,}. Vuelva a descargarlo o copiarlo.</translation>
</message>
<message>
<source>'{}' is damaged ({}). Download or copy it again.</source>
<translation>'{}' está dañado ({}). Vuelva a descargarlo o copiarlo.</translation>
</message>
<message>
<source>No feature of the mask '{}' lies on the imagery.</source>
<translation>Ningún objeto espacial de la máscara '{}' cae sobre las imágenes.</translation>
</message>
<message>
<source>An extent is four numbers: west, south, east and north.</source>
<translation>Una extensión consta de cuatro números: oeste, sur, este y norte.</translation>
</message>
<message>
<source>The extent lies outside the imagery. Check its CRS.</source>
<translation>La extensión queda fuera de las imágenes. Compruebe su SRC.</translation>
</message>
<message>
<source>Cannot trace the polygons</source>
<translation>No se pueden trazar los polígonos</translation>
</message>
<message>
<source>There are more than {:,} polygons. Use the raster alone.</source>
<translation>Hay más de {:,} polígonos. Use solo el ráster.</translation>
</message>
<message>
<source>Composites left out: {}.</source>
<translation>Compuestos omitidos: {}.</translation>
</message>
<message>
<source>'{}' is missing or damaged, or holds no Landsat or Sentinel-2 product and no band files.</source>
<translation>'{}' falta o está dañado, o no contiene ningún producto Landsat o Sentinel-2 ni archivos de bandas.</translation>
</message>
<message>
<source>'{}' is slow to read. Unpack it for speed.</source>
<translation>La lectura de '{}' es lenta. Descomprímalo para ganar velocidad.</translation>
</message>
<message>
<source>The names of {} do not say which are bands. Choose the files themselves.</source>
<translation>Los nombres de {} no indican cuáles son bandas. Elija directamente los archivos.</translation>
</message>
<message>
<source>Files left out, not named as bands: {}.</source>
<translation>Archivos omitidos, sin nombre de banda: {}.</translation>
</message>
<message>
<source>None of the band files of '{}' is there. Keep them together.</source>
<translation>No se encuentra ninguno de los archivos de bandas de '{}'. Manténgalos juntos.</translation>
</message>
<message>
<source>Band files missing beside '{}': {}.</source>
<translation>Faltan archivos de bandas junto a '{}': {}.</translation>
</message>
<message>
<source>The folder '{}' holds no product and no band files.</source>
<translation>La carpeta '{}' no contiene ningún producto ni archivos de bandas.</translation>
</message>
<message>
<source>it names no band files</source>
<translation>no nombra ningún archivo de banda</translation>
</message>
<message>
<source>it is cut short, or is not a Landsat MTL file</source>
<translation>está truncado o no es un archivo MTL de Landsat</translation>
</message>
<message>
<source>its sensor, '{}', has no reflective bands</source>
<translation>su sensor, '{}', no tiene bandas reflectivas</translation>
</message>
<message>
<source>the sun was down, so there is no reflectance</source>
<translation>el sol estaba bajo el horizonte, así que no hay reflectancia</translation>
</message>
<message>
<source>it has no reflectance scaling for band {}</source>
<translation>no tiene escalado de reflectancia para la banda {}</translation>
</message>
<message>
<source>its DATE_ACQUIRED is missing or is no date</source>
<translation>su DATE_ACQUIRED falta o no es una fecha</translation>
</message>
<message>
<source>top-of-atmosphere reflectance</source>
<translation>reflectancia en el techo de la atmósfera</translation>
</message>
<message>
<source>surface reflectance</source>
<translation>reflectancia de superficie</translation>
</message>
<message>
<source>Cannot open '{}'. Check that it exists.</source>
<translation>No se puede abrir '{}'. Compruebe que existe.</translation>
</message>
<message>
<source>'{}' is over {} MB, the limit for metadata.</source>
<translation>'{}' supera los {} MB, el límite para metadatos.</translation>
</message>
<message>
<source>Cannot use '{}': {}. Download the product again.</source>
<translation>No se puede usar '{}': {}. Descargue de nuevo el producto.</translation>
</message>
<message>
<source>it has no {}</source>
<translation>no tiene {}</translation>
</message>
<message>
<source>its {} is '{}'</source>
<translation>su {} es '{}'</translation>
</message>
<message>
<source>Fmask, bits 1 to 3</source>
<translation>Fmask, bits 1 a 3</translation>
</message>
<message>
<source>Fmask, codes 2, 4 and 255</source>
<translation>Fmask, códigos 2, 4 y 255</translation>
</message>
<message>
<source>Fmask, codes 0, 2 and 3</source>
<translation>Fmask, códigos 0, 2 y 3</translation>
</message>
<message>
<source>QA_PIXEL, bits 0 to 4</source>
<translation>QA_PIXEL, bits 0 a 4</translation>
</message>
<message>
<source>pixel_qa, bits 0, 3 and 5</source>
<translation>pixel_qa, bits 0, 3 y 5</translation>
</message>
<message>
<source>SCL, codes 0, 1, 3, 8, 9 and 10</source>
<translation>SCL, códigos 0, 1, 3, 8, 9 y 10</translation>
</message>
<message>
<source>QA60, bits 10 and 11</source>
<translation>QA60, bits 10 y 11</translation>
</message>
<message>
<source>Pictures not stacked: {}.</source>
<translation>Imágenes de vista previa no apiladas: {}.</translation>
</message>
<message>
<source>Bands not stacked: {}.</source>
<translation>Bandas no apiladas: {}.</translation>
</message>
<message>
<source>Several files hold {}: {}. Put each scene's date, as YYYYMMDD, in the names of its files.</source>
<translation>Varios archivos contienen {}: {}. Ponga la fecha de cada escena, como AAAAMMDD, en los nombres de sus archivos.</translation>
</message>
<message>
<source>There is no band '{}'. Choose from {}, or from the roles {}.</source>
<translation>No existe la banda '{}'. Elija entre {}, o entre las funciones {}.</translation>
</message>
<message>
<source>it is cut short, or is not the metadata of a Sentinel-2 product</source>
<translation>está truncado o no son los metadatos de un producto Sentinel-2</translation>
</message>
<message>
<source>Stacked: {}. {} bands: {}.</source>
<translation>Apilado: {}. {} bandas: {}.</translation>
</message>
<message>
<source>the scene</source>
<translation>la escena</translation>
</message>
<message>
<source>Haze subtracted: {}.</source>
<translation>Bruma restada: {}.</translation>
</message>
<message>
<source>Give a product, a folder or band files to stack.</source>
<translation>Indique un producto, una carpeta o archivos de bandas que apilar.</translation>
</message>
<message>
<source>There are only quality, thermal or panchromatic bands. Name those to stack.</source>
<translation>Solo hay bandas de calidad, térmicas o pancromáticas. Nombre las que desea apilar.</translation>
</message>
<message>
<source>Scene of {}: {}.</source>
<translation>Escena del {}: {}.</translation>
</message>
<message>
<source>Clouds, shadows and fill are masked by {}.</source>
<translation>Las nubes, las sombras y el relleno se enmascaran con {}.</translation>
</message>
<message>
<source>A pixel size of {:g} does not suit imagery of {}. Give it in the units of the imagery's CRS.</source>
<translation>Un tamaño de píxel de {:g} no es adecuado para imágenes de {}. Indíquelo en las unidades del SRC de las imágenes.</translation>
</message>
<message>
<source>'{}' has no polygons to clip to.</source>
<translation>'{}' no tiene polígonos con los que recortar.</translation>
</message>
<message>
<source>The scene of {}</source>
<translation>La escena del {}</translation>
</message>
<message>
<source>The scene</source>
<translation>La escena</translation>
</message>
<message>
<source>{} has no cloud mask, so any clouds stay.</source>
<translation>{} no tiene máscara de nubes, así que las nubes que haya se conservan.</translation>
</message>
<message>
<source>Scene: {}.</source>
<translation>Escena: {}.</translation>
</message>
<message>
<source>No haze is subtracted: the scene is already corrected.</source>
<translation>No se resta la bruma: la escena ya está corregida.</translation>
</message>
<message>
<source>not calibrated</source>
<translation>sin calibrar</translation>
</message>
<message>
<source>Subtracting haze needs a Level 1 product with its metadata.</source>
<translation>Para restar la bruma se necesita un producto de nivel 1 con sus metadatos.</translation>
</message>
<message>
<source>The class table</source>
<translation>La tabla de clases</translation>
</message>
<message>
<source>Each row of the class table needs a 'from' and a 'to', but one has: {}.</source>
<translation>Cada fila de la tabla de clases necesita un 'from' y un 'to', pero una tiene: {}.</translation>
</message>
<message>
<source>The class table does not say which class becomes '{}'.</source>
<translation>La tabla de clases no dice qué clase pasa a ser '{}'.</translation>
</message>
<message>
<source>The class table does not say what '{}' becomes. Give a name or a code, or write nodata to leave the class out.</source>
<translation>La tabla de clases no dice qué pasa a ser '{}'. Indique un nombre o un código, o escriba nodata para omitir la clase.</translation>
</message>
<message>
<source>'{}' cannot be a class code. Codes are whole numbers up to {:,}.</source>
<translation>'{}' no puede ser un código de clase. Los códigos son números enteros de hasta {:,}.</translation>
</message>
<message>
<source>The class table contradicts itself: '{}' becomes both '{}' (row '{}') and '{}' (row '{}').</source>
<translation>La tabla de clases se contradice: '{}' pasa a ser tanto '{}' (fila '{}') como '{}' (fila '{}').</translation>
</message>
<message>
<source>The class table lists '{}', but '{}' has no such class. Its classes are: {}.</source>
<translation>La tabla de clases incluye '{}', pero '{}' no tiene esa clase. Sus clases son: {}.</translation>
</message>
<message>
<source>Classes of the table that do not occur here: {}.</source>
<translation>Clases de la tabla que no aparecen aquí: {}.</translation>
</message>
<message>
<source>'{}' has no pixels to use: they are nodata or masked.</source>
<translation>'{}' no tiene píxeles utilizables: están sin datos o enmascarados.</translation>
</message>
<message>
<source>Choose its sensor, or name the bands, such as 'red' and 'nir', or give them wavelengths.</source>
<translation>Elija su sensor, o ponga nombre a las bandas, como 'red' y 'nir', o asígneles longitudes de onda.</translation>
</message>
<message>
<source>quality</source>
<translation>calidad</translation>
</message>
<message>
<source>ultra-blue</source>
<translation>ultraazul</translation>
</message>
<message>
<source>blue</source>
<translation>azul</translation>
</message>
<message>
<source>green</source>
<translation>verde</translation>
</message>
<message>
<source>yellow</source>
<translation>amarillo</translation>
</message>
<message>
<source>red edge</source>
<translation>borde rojo</translation>
</message>
<message>
<source>near infrared</source>
<translation>infrarrojo cercano</translation>
</message>
<message>
<source>red</source>
<translation>rojo</translation>
</message>
<message>
<source>water vapour</source>
<translation>vapor de agua</translation>
</message>
<message>
<source>cirrus</source>
<translation>cirros</translation>
</message>
<message>
<source>short-wave infrared 1</source>
<translation>infrarrojo de onda corta 1</translation>
</message>
<message>
<source>short-wave infrared 2</source>
<translation>infrarrojo de onda corta 2</translation>
</message>
<message>
<source>thermal</source>
<translation>térmico</translation>
</message>
<message>
<source>panchromatic</source>
<translation>pancromático</translation>
</message>
<message>
<source>Name the bands, such as 'red' and 'nir', or give them wavelengths.</source>
<translation>Ponga nombre a las bandas, como 'red' y 'nir', o asígneles longitudes de onda.</translation>
</message>
<message>
<source>'{}' has no band known to be {}.</source>
<translation>'{}' no tiene ninguna banda identificada como {}.</translation>
</message>
<message>
<source>There is no sensor '{}'. Choose from {}.</source>
<translation>No existe el sensor '{}'. Elija entre {}.</translation>
</message>
<message>
<source>Its {} bands are not a usual stack of {}.</source>
<translation>Sus {} bandas no son un apilado habitual de {}.</translation>
</message>
<message>
<source>{} dates from {} to {}, each with {}</source>
<translation>{} fechas de {} a {}, cada una con {}</translation>
</message>
<message>
<source>'{}' is dated both {} and {}, by its name and by what it holds. Rename it, or give the right dates under Dates.</source>
<translation>'{}' tiene como fecha tanto {} como {}, según su nombre y según su contenido. Renómbrelo, o indique las fechas correctas en Fechas.</translation>
</message>
<message>
<source>There are {} dates for {} bands in {} rasters. Give one for each raster, each band or each equal run of bands.</source>
<translation>Hay {} fechas para {} bandas en {} rásteres. Indique una por ráster, por banda o por cada tramo igual de bandas.</translation>
</message>
<message>
<source>'{}' has {} bands, but '{}' has {}. Every date of a series needs the same bands.</source>
<translation>'{}' tiene {} bandas, pero '{}' tiene {}. Todas las fechas de una serie necesitan las mismas bandas.</translation>
</message>
<message>
<source>'{}' has {} bands of {}, but {} of another date. Every date of a series needs the same bands.</source>
<translation>'{}' tiene {} bandas del {}, pero {} de otra fecha. Todas las fechas de una serie necesitan las mismas bandas.</translation>
</message>
<message>
<source>'{}' is dated {}, but Dates gives it {}. Give the dates in the order of the bands, or leave them out.</source>
<translation>'{}' tiene fecha {}, pero Fechas le asigna {}. Indique las fechas en el orden de las bandas, u omítalas.</translation>
</message>
<message>
<source>The map's record of its training is damaged: {}.</source>
<translation>El registro del entrenamiento guardado en el mapa está dañado: {}.</translation>
</message>
<message>
<source>Imagery: {}. {} bands: {}.</source>
<translation>Imágenes: {}. {} bandas: {}.</translation>
</message>
<message>
<source>averaging</source>
<translation>promedio</translation>
</message>
<message>
<source>nearest neighbour</source>
<translation>vecino más cercano</translation>
</message>
<message>
<source>'{}' ({}) is put on the main raster's grid by {}.</source>
<translation>'{}' ({}) se lleva a la cuadrícula del ráster principal por {}.</translation>
</message>
<message>
<source>No imagery was given.</source>
<translation>No se indicó ninguna imagen.</translation>
</message>
<message>
<source>The imagery has {:,} bands; the limit is {:,}.</source>
<translation>Las imágenes tienen {:,} bandas; el límite es {:,}.</translation>
</message>
<message>
<source>'{}' ({}) cannot be aligned with the other raster ({}): without georeferencing, both must be of the same size.</source>
<translation>'{}' ({}) no se puede alinear con el otro ráster ({}): sin georreferenciación, ambos deben tener el mismo tamaño.</translation>
</message>
<message>
<source>'{}' does not overlap the main raster. If they are neighbouring tiles, use each alone or mosaic them first. Otherwise check its CRS.</source>
<translation>'{}' no se solapa con el ráster principal. Si son teselas vecinas, use cada una por separado o haga antes un mosaico. Si no, revise su SRC.</translation>
</message>
<message>
<source>'{}' is finer than the map will be. Give it first to use its grid.</source>
<translation>'{}' tiene una resolución más fina que la que tendrá el mapa. Indíquelo en primer lugar para usar su cuadrícula.</translation>
</message>
<message>
<source>'{}' and '{}' seem to be neighbouring tiles: {:.0%} of the area is in both, and the rest does not overlap. Mosaic them with Composite. To use them as dates, clip them to their overlap in Stack bands.</source>
<translation>'{}' y '{}' parecen teselas vecinas: el {:.0%} del área está en ambas, y el resto no se solapa. Únalas en mosaico con Compuesto. Para usarlas como fechas, recórtelas a su área común en Apilar bandas.</translation>
</message>
<message>
<source>It is subtracted; give a reflectance offset of 0 to keep it.</source>
<translation>Se resta; indique un desplazamiento de la reflectancia de 0 para conservarlo.</translation>
</message>
<message>
<source>It keeps indices too close to 0; give a reflectance offset of -0.1 to remove it.</source>
<translation>Deja los índices demasiado cerca de 0; indique un desplazamiento de la reflectancia de -0.1 para quitarlo.</translation>
</message>
<message>
<source>The bands seem to carry the offset that Sentinel-2's have since 2022. {}</source>
<translation>Las bandas parecen llevar el desplazamiento que tienen las de Sentinel-2 desde 2022. {}</translation>
</message>
<message>
<source>'{}' has values up to about {:.2g}, but '{}' up to {:.0f}. Bring them to one scale first.</source>
<translation>'{}' tiene valores de hasta aproximadamente {:.2g}, pero '{}' de hasta {:.0f}. Llévelos primero a una misma escala.</translation>
</message>
<message>
<source>The scale of '{}' is unknown. Give it as well as the offset; Sentinel-2's is 0.0001.</source>
<translation>Se desconoce la escala de '{}'. Indíquela además del desplazamiento; la de Sentinel-2 es 0.0001.</translation>
</message>
<message>
<source>Cannot read a geometry</source>
<translation>No se puede leer una geometría</translation>
</message>
<message>
<source>Cannot read the workbook '{}'</source>
<translation>No se puede leer el libro '{}'</translation>
</message>
<message>
<source>Cannot read the features of '{}'</source>
<translation>No se pueden leer los objetos espaciales de '{}'</translation>
</message>
<message>
<source>'{}' is empty.</source>
<translation>'{}' está vacío.</translation>
</message>
<message>
<source>'{}' has the layers {}. Pick one as '{}|layername=NAME'.</source>
<translation>'{}' tiene las capas {}. Elija una así: '{}|layername=NOMBRE'.</translation>
</message>
<message>
<source>'{}' has no field '{}'. Its fields are: {}.</source>
<translation>'{}' no tiene el campo '{}'. Sus campos son: {}.</translation>
</message>
<message>
<source>'{}' needs a class field to be chosen. Its fields are: {}.</source>
<translation>Hay que elegir un campo de clase para '{}'. Sus campos son: {}.</translation>
</message>
<message>
<source>Cannot place the features of '{}' on the raster</source>
<translation>No se pueden situar los objetos espaciales de '{}' sobre el ráster</translation>
</message>
<message>
<source>'{}' has no geometries: it needs columns named x and y, or longitude and latitude. It has {}. Choose others as the X and Y fields.</source>
<translation>'{}' no tiene geometrías: necesita columnas llamadas x e y, o longitude y latitude. Tiene {}. Elija otras como campos X e Y.</translation>
</message>
<message>
<source>'{}' has several pairs of coordinates: {}. Choose one as the X and Y fields.</source>
<translation>'{}' tiene varios pares de coordenadas: {}. Elija uno como campos X e Y.</translation>
</message>
<message>
<source>Cannot read the CRS '{}'</source>
<translation>No se puede leer el SRC '{}'</translation>
</message>
<message>
<source>'{}' has no column '{}'. It has {}.</source>
<translation>'{}' no tiene la columna '{}'. Tiene {}.</translation>
</message>
<message>
<source>is not a coordinate</source>
<translation>no es una coordenada</translation>
</message>
<message>
<source>is not a geometry</source>
<translation>no es una geometría</translation>
</message>
<message>
<source>Cannot save the classes with '{}'</source>
<translation>No se pueden guardar las clases con '{}'</translation>
</message>
<message>
<source>The class scheme in '{}' is damaged ({}).</source>
<translation>El esquema de clases de '{}' está dañado ({}).</translation>
</message>
<message>
<source>'{}' cannot be stacked on a rotated or flipped grid. Warp the first raster to north-up.</source>
<translation>'{}' no se puede apilar sobre una cuadrícula rotada o invertida. Reproyecte el primer ráster con el norte arriba.</translation>
</message>
<message>
<source>Cannot put '{}' on the grid</source>
<translation>No se puede llevar '{}' a la cuadrícula</translation>
</message>
<message>
<source>Cannot stack the bands</source>
<translation>No se pueden apilar las bandas</translation>
</message>
<message>
<source>Cannot write '{}'</source>
<translation>No se puede escribir '{}'</translation>
</message>
<message>
<source>Cannot write '{}': the disk is full.</source>
<translation>No se puede escribir '{}': el disco está lleno.</translation>
</message>
<message>
<source>the file was cut short.</source>
<translation>el archivo quedó truncado.</translation>
</message>
<message>
<source>'{}' has no polygons to use as zones.</source>
<translation>'{}' no tiene polígonos que usar como zonas.</translation>
</message>
<message>
<source>No zone of '{}' lies on the map. They are all off it or on nodata.</source>
<translation>Ninguna zona de '{}' cae sobre el mapa. Todas están fuera de él o en zonas sin datos.</translation>
</message>
<message>
<source>Zones left out, off the map or on nodata: {}.</source>
<translation>Zonas omitidas, fuera del mapa o sobre píxeles sin datos: {}.</translation>
</message>
<message>
<source>A layer of reference units needs reference features, not a raster.</source>
<translation>Una capa de unidades de referencia necesita objetos espaciales de referencia, no un ráster.</translation>
</message>
<message>
<source>Classes that can hardly be told apart: {}. Merge them, or add bands from another date.</source>
<translation>Clases que apenas se distinguen: {}. Únalas o añada bandas de otra fecha.</translation>
</message>
<message>
<source>Thin classes: {}. Add samples in other places.</source>
<translation>Clases con pocas muestras: {}. Añada muestras en otros lugares.</translation>
</message>
<message>
<source>Classes with two kinds of spectrum: {}. If their labels are right, split them, or use a random forest or nearest neighbours.</source>
<translation>Clases con dos tipos de espectro: {}. Si sus etiquetas son correctas, divídalas, o use un bosque aleatorio o vecinos más cercanos.</translation>
</message>
<message>
<source>Classes with under a tenth of the largest one's pixels: {}. Methods that vote or learn from pixel counts will map too little of them.</source>
<translation>Clases con menos de una décima parte de los píxeles de la mayor: {}. Los métodos que votan o aprenden del número de píxeles las subestimarán en el mapa.</translation>
</message>
<message>
<source>Doubtful labels, by feature id: {}. Check them on the image.</source>
<translation>Etiquetas dudosas, por id de objeto espacial: {}. Revíselas en la imagen.</translation>
</message>
<message>
<source>Doubtful labels, by patch id: {}. Check them on the image.</source>
<translation>Etiquetas dudosas, por id de mancha: {}. Revíselas en la imagen.</translation>
</message>
<message>
<source>Value</source>
<translation>Valor</translation>
</message>
<message>
<source>{} and {}</source>
<translation>{} y {}</translation>
</message>
<message>
<source>Standard deviations from the mean of all classes</source>
<translation>Desviaciones estándar respecto a la media de todas las clases</translation>
</message>
<message>
<source>Cannot draw the map</source>
<translation>No se puede dibujar el mapa</translation>
</message>
<message>
<source>Method</source>
<translation>Método</translation>
</message>
<message>
<source>Settings</source>
<translation>Configuración</translation>
</message>
<message>
<source>Spectracover version</source>
<translation>Versión de Spectracover</translation>
</message>
<message>
<source>Training imagery</source>
<translation>Imágenes de entrenamiento</translation>
</message>
<message>
<source>Training samples</source>
<translation>Muestras de entrenamiento</translation>
</message>
<message>
<source>Training pixels</source>
<translation>Píxeles de entrenamiento</translation>
</message>
<message>
<source>Training pixels on nodata</source>
<translation>Píxeles de entrenamiento sin datos</translation>
</message>
<message>
<source>Pixel size in training</source>
<translation>Tamaño de píxel en el entrenamiento</translation>
</message>
<message>
<source>Radii of spatial context</source>
<translation>Radios del contexto espacial</translation>
</message>
<message>
<source>Accuracy on held-out samples</source>
<translation>Exactitud en muestras reservadas</translation>
</message>
<message>
<source>Automatic choice</source>
<translation>Elección automática</translation>
</message>
<message>
<source>Water index</source>
<translation>Índice de agua</translation>
</message>
<message>
<source>The class probabilities were smoothed within {} pixels, up to edges.</source>
<translation>Las probabilidades de las clases se suavizaron en un radio de {} píxeles, sin cruzar los bordes.</translation>
</message>
<message>
<source>The map was corrected by hand with the layer '{}' (areas: {}; pixels changed: {}).</source>
<translation>El mapa se corrigió a mano con la capa '{}' (áreas: {}; píxeles modificados: {}).</translation>
</message>
<message>
<source>yes</source>
<translation>sí</translation>
</message>
<message>
<source>no</source>
<translation>no</translation>
</message>
<message>
<source>none</source>
<translation>ninguno</translation>
</message>
<message>
<source>The map was made from the imagery {} by the method '{}'.</source>
<translation>El mapa se creó a partir de las imágenes {} con el método '{}'.</translation>
</message>
<message>
<source>Its settings were: {}.</source>
<translation>Su configuración fue: {}.</translation>
</message>
<message>
<source>It was trained on {:,} pixels.</source>
<translation>Se entrenó con {:,} píxeles.</translation>
</message>
<message>
<source>Data credits: {}.</source>
<translation>Créditos de los datos: {}.</translation>
</message>
<message>
<source>{} became {}</source>
<translation>{} pasó a ser {}</translation>
</message>
<message>
<source>Classes were recoded: {}.</source>
<translation>Se recodificaron clases: {}.</translation>
</message>
<message>
<source>The map was smoothed by a majority filter of {0} × {0} pixels.</source>
<translation>El mapa se suavizó con un filtro de mayoría de {0} × {0} píxeles.</translation>
</message>
<message>
<source>Patches of fewer than {:,} pixels joined their largest neighbour.</source>
<translation>Las manchas de menos de {:,} píxeles se unieron a su vecina más grande.</translation>
</message>
<message>
<source>The map was made by the method '{}'.</source>
<translation>El mapa se creó con el método '{}'.</translation>
</message>
<message>
<source>The map was smoothed within {} pixels by a filter that stops at edges.</source>
<translation>El mapa se suavizó en un radio de {} píxeles con un filtro que se detiene en los bordes.</translation>
</message>
<message>
<source>Accuracy on {} is not measured, and may be far lower than any figure here. To measure it, map that scene and assess the map against reference data of its own.</source>
<translation>La exactitud en {} no se ha medido, y puede ser mucho menor que cualquier cifra de aquí. Para medirla, cartografíe esa escena y evalúe el mapa con sus propios datos de referencia.</translation>
</message>
<message>
<source>On the training scene, the bands score {:.1%}; simulated changes cost {:.1f} points.</source>
<translation>En la escena de entrenamiento, las bandas logran {:.1%}; los cambios simulados cuestan {:.1f} puntos.</translation>
</message>
<message>
<source>On the training scene, the robust features score {:.1%}; simulated changes cost {:.1f} points.</source>
<translation>En la escena de entrenamiento, los atributos robustos logran {:.1%}; los cambios simulados cuestan {:.1f} puntos.</translation>
</message>
<message>
<source>{} ({:.0f} points)</source>
<translation>{} ({:.0f} puntos)</translation>
</message>
<message>
<source>Features kept: {}.</source>
<translation>Atributos conservados: {}.</translation>
</message>
<message>
<source>These classes lose recall on the training scene: {}. If they matter, force in the features that show them, or lower the cut.</source>
<translation>Estas clases pierden sensibilidad en la escena de entrenamiento: {}. Si son importantes, fuerce la inclusión de los atributos que las distinguen o baje el corte.</translation>
</message>
<message>
<source>Even when perturbed, the plain bands did better than these features.</source>
<translation>Incluso perturbadas, las bandas originales dieron mejor resultado que estos atributos.</translation>
</message>
<message>
<source>another scene</source>
<translation>otra escena</translation>
</message>
<message>
<source>Class areas of {}</source>
<translation>Áreas por clase de {}</translation>
</message>
<message>
<source>pixels</source>
<translation>píxeles</translation>
</message>
<message>
<source>The map covers &lt;b&gt;{} {}&lt;/b&gt;.</source>
<translation>El mapa cubre &lt;b&gt;{} {}&lt;/b&gt;.</translation>
</message>
<message>
<source>These are mapped areas, measured on the ellipsoid.</source>
<translation>Son áreas cartografiadas, medidas sobre el elipsoide.</translation>
</message>
<message>
<source>These are mapped areas.</source>
<translation>Son áreas cartografiadas.</translation>
</message>
<message>
<source>They include the map's errors; the accuracy assessment adjusts for those and gives intervals.</source>
<translation>Incluyen los errores del mapa; la evaluación de la exactitud los corrige y da intervalos.</translation>
</message>
<message>
<source>Class</source>
<translation>Clase</translation>
</message>
<message>
<source>Code</source>
<translation>Código</translation>
</message>
<message>
<source>By zone</source>
<translation>Por zona</translation>
</message>
<message>
<source>The first {} of {} zones. The table of areas has them all.</source>
<translation>Las primeras {} de {} zonas. La tabla de áreas las contiene todas.</translation>
</message>
<message>
<source>Zone</source>
<translation>Zona</translation>
</message>
<message>
<source>Mapped ({})</source>
<translation>Cartografiado ({})</translation>
</message>
<message>
<source>Share of each class</source>
<translation>Proporción de cada clase</translation>
</message>
<message>
<source>Grid</source>
<translation>Cuadrícula</translation>
</message>
<message>
<source>Accuracy of {}</source>
<translation>Exactitud de {}</translation>
</message>
<message>
<source>Points</source>
<translation>Puntos</translation>
</message>
<message>
<source>{}% interval {}%</source>
<translation>intervalo del {}%: {}%</translation>
</message>
<message>
<source>no interval can be estimated</source>
<translation>no se puede estimar un intervalo</translation>
</message>
<message>
<source>An estimated &lt;b&gt;{}%&lt;/b&gt; of the map is right ({}), judged by {}.</source>
<translation>Se estima que el &lt;b&gt;{}%&lt;/b&gt; del mapa es correcto ({}), según {}.</translation>
</message>
<message>
<source>The map agrees with &lt;b&gt;{}%&lt;/b&gt; of the reference ({}), judged by {}.</source>
<translation>El mapa coincide con el &lt;b&gt;{}%&lt;/b&gt; de la referencia ({}), según {}.</translation>
</message>
<message>
<source>Labels that their interpreter marked as unsure were used as given: {}.</source>
<translation>Las etiquetas que su intérprete marcó como dudosas se usaron tal cual: {}.</translation>
</message>
<message>
<source>None of the reference was used to train the map.</source>
<translation>Ninguna parte de la referencia se usó para entrenar el mapa.</translation>
</message>
<message>
<source>The map's training pixels are not known here, so their overlap with the reference could not be checked.</source>
<translation>Aquí no se conocen los píxeles de entrenamiento del mapa, así que no se pudo comprobar su solapamiento con la referencia.</translation>
</message>
<message>
<source>standard error {}</source>
<translation>error estándar {}</translation>
</message>
<message>
<source>if its pixels were shuffled</source>
<translation>si sus píxeles se barajaran al azar</translation>
</message>
<message>
<source>the first figure less the second</source>
<translation>la primera cifra menos la segunda</translation>
</message>
<message>
<source>1 is perfect, 0 is chance&lt;br&gt;variance {}, Z score {}</source>
<translation>1 es perfecto, 0 es el azar&lt;br&gt;varianza {}, puntuación Z {}</translation>
</message>
<message>
<source>1 is perfect, 0 is chance</source>
<translation>1 es perfecto, 0 es el azar</translation>
</message>
<message>
<source>Matthews correlation (MCC)</source>
<translation>Correlación de Matthews (MCC)</translation>
</message>
<message>
<source>Quantity disagreement</source>
<translation>Desacuerdo de cantidad</translation>
</message>
<message>
<source>wrong amounts of classes</source>
<translation>cantidades erróneas de las clases</translation>
</message>
<message>
<source>Exchange</source>
<translation>Intercambio</translation>
</message>
<message>
<source>two classes swap places</source>
<translation>dos clases se intercambian</translation>
</message>
<message>
<source>Shift</source>
<translation>Desplazamiento</translation>
</message>
<message>
<source>other misplacement</source>
<translation>otros errores de ubicación</translation>
</message>
<message>
<source>Area under ROC curve (AUC)</source>
<translation>Área bajo la curva ROC (AUC)</translation>
</message>
<message>
<source>1 is best, 0.5 is chance</source>
<translation>1 es lo mejor, 0.5 es el azar</translation>
</message>
<message>
<source>Error of the probabilities (Brier)</source>
<translation>Error de las probabilidades (Brier)</translation>
</message>
<message>
<source>0 is best, 2 is worst</source>
<translation>0 es lo mejor, 2 lo peor</translation>
</message>
<message>
<source>Accuracy of each class</source>
<translation>Exactitud de cada clase</translation>
</message>
<message>
<source>User's accuracy is how much of what the map calls a class really is that class. Producer's accuracy is how much of the real class the map found. F1 joins the two into one score. Figures are percentages with their intervals, and the charts run from 0 to 100. A dash means that a figure cannot be estimated.</source>
<translation>La exactitud del usuario es cuánto de lo que el mapa asigna a una clase es realmente de esa clase. La exactitud del productor es cuánto de la clase real encontró el mapa. F1 reúne las dos en una sola puntuación. Las cifras son porcentajes con sus intervalos, y los gráficos van de 0 a 100. Un guion indica que una cifra no se puede estimar.</translation>
</message>
<message>
<source>Fewer than {} points are too few for firm figures: {}.</source>
<translation>Menos de {} puntos no bastan para obtener cifras sólidas: {}.</translation>
</message>
<message>
<source>User's accuracy</source>
<translation>Exactitud del usuario</translation>
</message>
<message>
<source>Producer's accuracy</source>
<translation>Exactitud del productor</translation>
</message>
<message>
<source>Rows are the map and columns the reference.</source>
<translation>Las filas son el mapa y las columnas, la referencia.</translation>
</message>
<message>
<source>The accuracies come from the area-weighted matrix.</source>
<translation>Las exactitudes proceden de la matriz ponderada por área.</translation>
</message>
<message>
<source>Weighted by area, in percent</source>
<translation>Ponderada por área, en porcentaje</translation>
</message>
<message>
<source>In percent</source>
<translation>En porcentaje</translation>
</message>
<message>
<source>Worst confusions</source>
<translation>Peores confusiones</translation>
</message>
<message>
<source>Mapped as</source>
<translation>Cartografiado como</translation>
</message>
<message>
<source>But really</source>
<translation>Pero en realidad</translation>
</message>
<message>
<source>% of the map</source>
<translation>% del mapa</translation>
</message>
<message>
<source>% of the reference</source>
<translation>% de la referencia</translation>
</message>
<message>
<source>% of all error</source>
<translation>% de todo el error</translation>
</message>
<message>
<source>Areas</source>
<translation>Áreas</translation>
</message>
<message>
<source>Mapped areas are biased by the map's errors, so report the adjusted ones with their intervals. In the chart, the orange tick is the mapped area.</source>
<translation>Las áreas cartografiadas están sesgadas por los errores del mapa, así que presente las ajustadas con sus intervalos. En el gráfico, la marca naranja es el área cartografiada.</translation>
</message>
<message>
<source>These are pixel counts, which are biased by the map's errors. Adjusting them takes a random sample of the whole map, whose design is known.</source>
<translation>Son recuentos de píxeles, sesgados por los errores del mapa. Para ajustarlos se necesita una muestra aleatoria de todo el mapa, de diseño conocido.</translation>
</message>
<message>
<source>Hectares are true ground areas.</source>
<translation>Las hectáreas son áreas reales sobre el terreno.</translation>
</message>
<message>
<source>The map has no coordinate system, so there are no hectares.</source>
<translation>El mapa no tiene sistema de coordenadas, así que no hay hectáreas.</translation>
</message>
<message>
<source>Mapped pixels</source>
<translation>Píxeles en el mapa</translation>
</message>
<message>
<source>Mapped ha</source>
<translation>ha en el mapa</translation>
</message>
<message>
<source>Mapped %</source>
<translation>% en el mapa</translation>
</message>
<message>
<source>Adjusted ha</source>
<translation>ha ajustadas</translation>
</message>
<message>
<source>Standard error</source>
<translation>Error estándar</translation>
</message>
<message>
<source>Adjusted %</source>
<translation>% ajustado</translation>
</message>
<message>
<source>Conventional intervals</source>
<translation>Intervalos convencionales</translation>
</message>
<message>
<source>Many papers give the estimate ± {} standard errors. That takes any error which the sample missed to be impossible, so it is too narrow for rare classes and small samples; the intervals of this report allow for such errors. A dash means that the sample shows no variation to go by.</source>
<translation>Muchos artículos dan la estimación ± {} errores estándar. Eso da por imposible cualquier error que la muestra no haya detectado, así que resulta demasiado estrecho para clases raras y muestras pequeñas; los intervalos de este informe tienen en cuenta esos errores. Un guion indica que la muestra no presenta variación en la que basarse.</translation>
</message>
<message>
<source>This report</source>
<translation>Este informe</translation>
</message>
<message>
<source>Conventional</source>
<translation>Convencional</translation>
</message>
<message>
<source>Further figures for each class</source>
<translation>Otras cifras de cada clase</translation>
</message>
<message>
<source>Each class against all the rest. Overlap (IoU) is the ground where map and reference both have the class, as a share of that where either has it. Agreement is how often they agree on whether it is there.</source>
<translation>Cada clase frente a todas las demás. El solape (IoU) es el terreno donde tanto el mapa como la referencia tienen la clase, como proporción de aquel donde la tiene alguno de los dos. El acuerdo es la frecuencia con que coinciden en si está presente.</translation>
</message>
<message>
<source>All but MCC are percentages.</source>
<translation>Salvo el MCC, son porcentajes.</translation>
</message>
<message>
<source>Overlap (IoU)</source>
<translation>Solape (IoU)</translation>
</message>
<message>
<source>By chance</source>
<translation>Por azar</translation>
</message>
<message>
<source>Quantity</source>
<translation>Cantidad</translation>
</message>
<message>
<source>Reliability of the probabilities</source>
<translation>Fiabilidad de las probabilidades</translation>
</message>
<message>
<source>Honest probabilities lie on the diagonal; below it, the classifier is too sure of itself. Larger dots stand for more of the map. On average, confidence and accuracy are {} percentage points apart.</source>
<translation>Las probabilidades bien calibradas caen en la diagonal; por debajo, el clasificador está demasiado seguro de sí mismo. Los puntos más grandes representan una parte mayor del mapa. En promedio, la confianza y la exactitud difieren en {} puntos porcentuales.</translation>
</message>
<message>
<source>Reliability chart</source>
<translation>Gráfico de fiabilidad</translation>
</message>
<message>
<source>{} in the reference</source>
<translation>{} en la referencia</translation>
</message>
<message>
<source>Probability of the likeliest class (%)</source>
<translation>Probabilidad de la clase más probable (%)</translation>
</message>
<message>
<source>How often it is right (%)</source>
<translation>Frecuencia de acierto (%)</translation>
</message>
<message>
<source>Methods, to adapt for your own text</source>
<translation>Métodos, para adaptar a su propio texto</translation>
</message>
<message>
<source>The map was assessed against {} with Spectracover {}.</source>
<translation>El mapa se evaluó frente a {} con Spectracover {}.</translation>
</message>
<message>
<source>Accuracies and class areas and their standard errors were computed with the ratio estimator of Stehman (2014).</source>
<translation>Las exactitudes, las áreas de las clases y sus errores estándar se calcularon con el estimador de razón de Stehman (2014).</translation>
</message>
<message>
<source>Accuracies and their standard errors were computed with the ratio estimator of Stehman (2014).</source>
<translation>Las exactitudes y sus errores estándar se calcularon con el estimador de razón de Stehman (2014).</translation>
</message>
<message>
<source>Figures for zones are domain estimates from the same sample.</source>
<translation>Las cifras por zona son estimaciones por dominios a partir de la misma muestra.</translation>
</message>
<message>
<source>The {}% intervals are score intervals, which extend Wilson's interval to strata.</source>
<translation>Los intervalos del {}% son intervalos de puntuación (score), que extienden el de Wilson a los estratos.</translation>
</message>
<message>
<source>The {}% intervals are Wilson intervals at the effective sample size of the clusters.</source>
<translation>Los intervalos del {}% son intervalos de Wilson con el tamaño muestral efectivo de los conglomerados.</translation>
</message>
<message>
<source>Overall accuracy was {}, which is {} percentage points above that of a random map with the same class totals (extended to several classes from Batista et al. 2016).</source>
<translation>La exactitud global fue del {}, es decir, {} puntos porcentuales más que la de un mapa aleatorio con los mismos totales por clase (extendido a varias clases a partir de Batista et al. 2016).</translation>
</message>
<message>
<source>Disagreement was split into quantity, exchange and shift (Pontius and Santacruz 2014).</source>
<translation>El desacuerdo se descompuso en cantidad, intercambio y desplazamiento (Pontius y Santacruz 2014).</translation>
</message>
<message>
<source>Land-cover change, {}</source>
<translation>Cambio de cobertura del suelo, {}</translation>
</message>
<message>
<source>&lt;b&gt;{} {}&lt;/b&gt; changed class, which is &lt;b&gt;{}%&lt;/b&gt; of the {} {} that have a class on every date.</source>
<translation>&lt;b&gt;{} {}&lt;/b&gt; cambiaron de clase, es decir, el &lt;b&gt;{}%&lt;/b&gt; de un total de {} {} con clase en todas las fechas.</translation>
</message>
<message>
<source>From &lt;b&gt;{}&lt;/b&gt; to &lt;b&gt;{}&lt;/b&gt;.</source>
<translation>De &lt;b&gt;{}&lt;/b&gt; a &lt;b&gt;{}&lt;/b&gt;.</translation>
</message>
<message>
<source>The maps' dates are not known, so this is the order in which they were given.</source>
<translation>No se conocen las fechas de los mapas, así que este es el orden en que se indicaron.</translation>
</message>
<message>
<source>These are mapped areas. An error in either map shows as change, so real change is often much smaller. For areas adjusted for error, run the sampling design and the accuracy assessment on the change map.</source>
<translation>Son áreas cartografiadas. Un error en cualquiera de los mapas aparece como cambio, por lo que el cambio real suele ser mucho menor. Para obtener áreas ajustadas por el error, ejecute el diseño de muestreo y la evaluación de la exactitud sobre el mapa de cambios.</translation>
</message>
<message>
<source>Pale colours are unchanged, and strong ones have changed.</source>
<translation>Los colores pálidos indican lo que no cambió, y los intensos, lo que cambió.</translation>
</message>
<message>
<source>The largest changes</source>
<translation>Los mayores cambios</translation>
</message>
<message>
<source>Change</source>
<translation>Cambio</translation>
</message>
<message>
<source>% of area</source>
<translation>% del área</translation>
</message>
<message>
<source>Area through time</source>
<translation>Área a lo largo del tiempo</translation>
</message>
<message>
<source>Area ({})</source>
<translation>Área ({})</translation>
</message>
<message>
<source>Flows between classes</source>
<translation>Flujos entre clases</translation>
</message>
<message>
<source>Each band is as wide as the area that went from one class to another, and has its colour in the change map.</source>
<translation>Cada franja es tan ancha como el área que pasó de una clase a otra, y tiene su color en el mapa de cambios.</translation>
</message>
<message>
<source>{} to {}: {} {}</source>
<translation>{} a {}: {} {}</translation>
</message>
<message>
<source>Gain and loss ({})</source>
<translation>Ganancias y pérdidas ({})</translation>
</message>
<message>
<source>Gain</source>
<translation>Ganancia</translation>
</message>
<message>
<source>Loss</source>
<translation>Pérdida</translation>
</message>
<message>
<source>Net change</source>
<translation>Cambio neto</translation>
</message>
<message>
<source>Net change a year</source>
<translation>Cambio neto anual</translation>
</message>
<message>
<source>% a year</source>
<translation>% anual</translation>
</message>
<message>
<source>What became what ({})</source>
<translation>Qué pasó a ser qué ({})</translation>
</message>
<message>
<source>From {}</source>
<translation>De {}</translation>
</message>
<message>
<source>To {}</source>
<translation>A {}</translation>
</message>
<message>
<source>The maps</source>
<translation>Los mapas</translation>
</message>
<message>
<source>Compared</source>
<translation>Comparado</translation>
</message>
<message>
<source>{} of the first map's {} pixels. Of the rest, {} are unclassified on some date, and the others are nodata.</source>
<translation>{} de los {} píxeles del primer mapa. Del resto, {} están sin clasificar en alguna fecha y los demás no tienen datos.</translation>
</message>
<message>
<source>100 × ((end area / start area)&lt;sup&gt;1 / years&lt;/sup&gt; − 1)</source>
<translation>100 × ((área final / área inicial)&lt;sup&gt;1 / años&lt;/sup&gt; − 1)</translation>
</message>
<message>
<source>{} by {}</source>
<translation>{} por {}</translation>
</message>
<message>
<source>What was chosen, and why</source>
<translation>Qué se eligió y por qué</translation>
</message>
<message>
<source>The cross-validated accuracy is &lt;b&gt;{}%&lt;/b&gt; (95% interval {}), with a kappa of {} and a gain over chance of {}%.</source>
<translation>La exactitud por validación cruzada es del &lt;b&gt;{}%&lt;/b&gt; (intervalo del 95%: {}), con un kappa de {} y una ganancia sobre el azar del {}%.</translation>
</message>
<message>
<source>Over the whole scene the model is only {}% sure on average, so the map may be less accurate than that.</source>
<translation>En toda la escena, la confianza media del modelo es solo del {}%, así que el mapa puede ser menos exacto que eso.</translation>
</message>
<message>
<source>Each fold was judged by a choice made without it, so the choosing does not flatter the figure.</source>
<translation>Cada partición se evaluó con una elección hecha sin ella, así que la elección no infla la cifra.</translation>
</message>
<message>
<source>Position alone, with no imagery, scores {}% on the same folds.</source>
<translation>La posición por sí sola, sin imágenes, obtiene un {}% en las mismas particiones.</translation>
</message>
<message>
<source>User's %</source>
<translation>Del usuario %</translation>
</message>
<message>
<source>Producer's %</source>
<translation>Del productor %</translation>
</message>
<message>
<source>not tested</source>
<translation>sin evaluar</translation>
</message>
<message>
<source>Sampled in one place only, so its score is too high.</source>
<translation>Muestreada en un solo lugar, por lo que su resultado es demasiado alto.</translation>
</message>
<message>
<source>Candidates</source>
<translation>Candidatos</translation>
</message>
<message>
<source>Candidate</source>
<translation>Candidato</translation>
</message>
<message>
<source>Accuracy %</source>
<translation>Exactitud %</translation>
</message>
<message>
<source>Share of the vote %</source>
<translation>Peso en la votación %</translation>
</message>
<message>
<source>Training</source>
<translation>Entrenamiento</translation>
</message>
<message>
<source>Seed</source>
<translation>Semilla</translation>
</message>
<message>
<source>Comparison of {} classifiers</source>
<translation>Comparación de {} clasificadores</translation>
</message>
<message>
<source>Comparison of 1 classifier</source>
<translation>Comparación de 1 clasificador</translation>
</message>
<message>
<source>&lt;b&gt;{}&lt;/b&gt; ranks first with &lt;b&gt;{}%&lt;/b&gt; (95% interval {}).</source>
<translation>&lt;b&gt;{}&lt;/b&gt; queda en primer lugar con un &lt;b&gt;{}%&lt;/b&gt; (intervalo del 95%: {}).</translation>
</message>
<message>
<source>Its lead over {} of the others is not proven.</source>
<translation>Su ventaja sobre {} de los demás no está demostrada.</translation>
</message>
<message>
<source>Its lead over each of the others is not proven.</source>
<translation>No está demostrada su ventaja sobre ninguno de los demás.</translation>
</message>
<message>
<source>Its lead is not proven over:</source>
<translation>Su ventaja no está demostrada sobre:</translation>
</message>
<message>
<source>Its lead over every other is significant.</source>
<translation>Su ventaja sobre todos los demás es significativa.</translation>
</message>
<message>
<source>A random split of the pixels would have claimed {}% for it. Position alone, with no imagery, scores {}% on that split and {}% on the spatial one.</source>
<translation>Una división aleatoria de los píxeles le habría atribuido un {}%. La posición por sí sola, sin imágenes, obtiene un {}% en esa división y un {}% en la espacial.</translation>
</message>
<message>
<source>The figures describe the labelled pixels, which are seldom a random sample of the map, and the top one gains a little from being picked as the top. Assess the final map on its own sample.</source>
<translation>Las cifras describen los píxeles etiquetados, que rara vez son una muestra aleatoria del mapa, y la más alta se beneficia un poco de haber sido elegida por serlo. Evalúe el mapa final con su propia muestra.</translation>
</message>
<message>
<source>Gain over chance %</source>
<translation>Ganancia sobre el azar %</translation>
</message>
<message>
<source>Random split %</source>
<translation>División aleatoria %</translation>
</message>
<message>
<source>Whole scene</source>
<translation>Escena completa</translation>
</message>
<message>
<source>The orange tick is what the random split claims.</source>
<translation>La marca naranja es lo que indica la división aleatoria.</translation>
</message>
<message>
<source>To map with context, give that classifier the context radii 3; 14.</source>
<translation>Para generar el mapa con contexto, dé a ese clasificador los radios de contexto 3; 14.</translation>
</message>
<message>
<source>Position alone copies the class of the nearest training pixel. Training was timed on all the training pixels; the time for the whole scene is an estimate for this computer.</source>
<translation>La posición por sí sola copia la clase del píxel de entrenamiento más cercano. El entrenamiento se cronometró con todos los píxeles de entrenamiento; el tiempo para la escena completa es una estimación para este equipo.</translation>
</message>
<message>
<source>On the independent reference</source>
<translation>Con la referencia independiente</translation>
</message>
<message>
<source>Each method was trained on all the training pixels and tested on {} pixels of {}. Every pixel counts alike; for figures weighted by area, assess the map. The orange tick is the cross-validation's figure.</source>
<translation>Cada método se entrenó con todos los píxeles de entrenamiento y se evaluó con {} píxeles de {}. Todos los píxeles cuentan igual; para obtener cifras ponderadas por área, evalúe el mapa. La marca naranja es la cifra de la validación cruzada.</translation>
</message>
<message>
<source>Which differences are real</source>
<translation>Qué diferencias son reales</translation>
</message>
<message>
<source>Each cell is the row's lead over the column, in percentage points. Green leads are significant at 5% after Holm's correction for {} pairs. Yellow ones would be significant if they were the only pair. The rest could well be chance, which more polygons or blocks would settle.</source>
<translation>Cada celda es la ventaja de la fila sobre la columna, en puntos porcentuales. Las verdes son significativas al 5% tras la corrección de Holm para {} pares. Las amarillas lo serían si fueran el único par. Las demás bien podrían deberse al azar, lo que se aclararía con más polígonos o bloques.</translation>
</message>
<message>
<source>over {}: {}, p {}</source>
<translation>sobre {}: {}, p {}</translation>
</message>
<message>
<source>F1 of each class, in percent</source>
<translation>F1 de cada clase, en porcentaje</translation>
</message>
<message>
<source>The classifiers were compared with their default settings in Spectracover {}.</source>
<translation>Los clasificadores se compararon con sus ajustes predeterminados en Spectracover {}.</translation>
</message>
<message>
<source>Intervals treat each polygon or block as a cluster, with the ratio estimator of Stehman (2014). Differences were tested at the 5% level by a paired t test over the clusters, with Holm's correction.</source>
<translation>Los intervalos tratan cada polígono o bloque como un conglomerado, con el estimador de razón de Stehman (2014). Las diferencias se contrastaron al nivel del 5% con una prueba t pareada sobre los conglomerados, con la corrección de Holm.</translation>
</message>
<message>
<source>Reference</source>
<translation>Referencia</translation>
</message>
<message>
<source>Comparison of {} maps</source>
<translation>Comparación de {} mapas</translation>
</message>
<message>
<source>&lt;b&gt;{}&lt;/b&gt; ranks first with &lt;b&gt;{}%&lt;/b&gt;, judged by {}.</source>
<translation>&lt;b&gt;{}&lt;/b&gt; queda primero con el &lt;b&gt;{}%&lt;/b&gt;, según {}.</translation>
</message>
<message>
<source>Its lead over {} could be chance.</source>
<translation>Su ventaja sobre {} podría deberse al azar.</translation>
</message>
<message>
<source>Its lead is significant.</source>
<translation>Su ventaja es significativa.</translation>
</message>
<message>
<source>Only reference that lies on every map is used.</source>
<translation>Solo se usa la referencia que cae en todos los mapas.</translation>
</message>
<message>
<source>Kappa and the Matthews correlation (MCC) are 1 for a perfect map and 0 for one that is no better than chance.</source>
<translation>Kappa y la correlación de Matthews (MCC) valen 1 para un mapa perfecto y 0 para uno que no supera al azar.</translation>
</message>
<message>
<source>Overall accuracy %</source>
<translation>Exactitud global %</translation>
</message>
<message>
<source>Paired differences</source>
<translation>Diferencias pareadas</translation>
</message>
<message>
<source>Differences are in percentage points, and the orange tick is no difference. The maps are judged on the same reference, so a difference can be clear even where their own intervals overlap. P-values are corrected for the number of pairs; the intervals are not.</source>
<translation>Las diferencias están en puntos porcentuales, y la marca naranja indica diferencia nula. Los mapas se evalúan con la misma referencia, así que una diferencia puede ser clara aunque sus intervalos se solapen. Los valores p están corregidos por el número de pares; los intervalos, no.</translation>
</message>
<message>
<source>The verdicts rest on McNemar's exact test.</source>
<translation>Los veredictos se basan en la prueba exacta de McNemar.</translation>
</message>
<message>
<source>McNemar's test assumes independent points of equal weight, so the verdicts rest on the test under the design.</source>
<translation>La prueba de McNemar supone puntos independientes de igual peso, así que los veredictos se basan en la prueba según el diseño.</translation>
</message>
<message>
<source>McNemar's test assumes independent pixels, so the verdicts rest on a test over the clusters.</source>
<translation>La prueba de McNemar supone píxeles independientes, así que los veredictos se basan en una prueba sobre los conglomerados.</translation>
</message>
<message>
<source>First</source>
<translation>Primero</translation>
</message>
<message>
<source>Second</source>
<translation>Segundo</translation>
</message>
<message>
<source>Difference</source>
<translation>Diferencia</translation>
</message>
<message>
<source>Points right only in first / second</source>
<translation>Puntos correctos solo en el primero / segundo</translation>
</message>
<message>
<source>Pixels right only in first / second</source>
<translation>Píxeles correctos solo en el primero / segundo</translation>
</message>
<message>
<source>p-value, McNemar's test</source>
<translation>Valor p, prueba de McNemar</translation>
</message>
<message>
<source>p-value, test under the design</source>
<translation>Valor p, prueba según el diseño</translation>
</message>
<message>
<source>Verdict</source>
<translation>Veredicto</translation>
</message>
<message>
<source>differ</source>
<translation>difieren</translation>
</message>
<message>
<source>unclear</source>
<translation>no concluyente</translation>
</message>
<message>
<source>Net reclassification improvement</source>
<translation>Mejora neta de la reclasificación</translation>
</message>
<message>
<source>How much more often the first map raises a class's probability where that class is true than where it is not, compared with the second map. It is the mean over the classes, from −2 to 2. The continuous form counts any move, however small, so a map that is merely surer of itself wins it. The category form counts only moves across 50%.</source>
<translation>Cuánto más a menudo el primer mapa, frente al segundo, eleva la probabilidad de una clase donde esa clase es la verdadera que donde no lo es. Es la media de las clases, de −2 a 2. La forma continua cuenta cualquier cambio, por pequeño que sea, así que la gana un mapa que simplemente está más seguro de sí mismo. La forma por categorías solo cuenta los cambios que cruzan el 50%.</translation>
</message>
<message>
<source>Category form</source>
<translation>Forma categórica</translation>
</message>
<message>
<source>Continuous form</source>
<translation>Forma continua</translation>
</message>
<message>
<source>{} maps were compared on {} with Spectracover {}.</source>
<translation>Se compararon {} mapas sobre {} con Spectracover {}.</translation>
</message>
<message>
<source>Accuracies and their paired differences were computed with the ratio estimator of Stehman (2014).</source>
<translation>Las exactitudes y sus diferencias pareadas se calcularon con el estimador de razón de Stehman (2014).</translation>
</message>
<message>
<source>Differences were tested at the 5% level by {}, with Holm's correction for multiple comparisons.</source>
<translation>Las diferencias se contrastaron al nivel del 5% mediante {}, con la corrección de Holm para comparaciones múltiples.</translation>
</message>
<message>
<source>McNemar's exact test</source>
<translation>la prueba exacta de McNemar</translation>
</message>
<message>
<source>a paired t test under that design</source>
<translation>una prueba t pareada según ese diseño</translation>
</message>
<message>
<source>field “{}”</source>
<translation>campo “{}”</translation>
</message>
<message>
<source>Afterwards</source>
<translation>Después</translation>
</message>
<message>
<source>On held-out pixels the model is {}% right. Each bar shows how many percentage points it loses when that input is shuffled.</source>
<translation>En los píxeles reservados, el modelo acierta el {}%. Cada barra muestra cuántos puntos porcentuales pierde al permutar al azar esa entrada.</translation>
</message>
<message>
<source>Band</source>
<translation>Banda</translation>
</message>
<message>
<source>Feature</source>
<translation>Atributo</translation>
</message>
<message>
<source>Points lost</source>
<translation>Puntos perdidos</translation>
</message>
<message>
<source>Similar inputs can stand in for each other, so a short bar does not prove that one is useless.</source>
<translation>Las entradas similares pueden sustituirse entre sí, así que una barra corta no demuestra que una sea inútil.</translation>
</message>
<message>
<source>Training data: {}</source>
<translation>Datos de entrenamiento: {}</translation>
</message>
<message>
<source>{} patches</source>
<translation>{} manchas</translation>
</message>
<message>
<source>{} features</source>
<translation>{} objetos espaciales</translation>
</message>
<message>
<source>{} classes</source>
<translation>{} clases</translation>
</message>
<message>
<source>1 class</source>
<translation>1 clase</translation>
</message>
<message>
<source>{} pixels in {}, of {}.</source>
<translation>{} píxeles en {}, de {}.</translation>
</message>
<message>
<source>No faults were found.</source>
<translation>No se encontraron fallos.</translation>
</message>
<message>
<source>Id</source>
<translation>Id</translation>
</message>
<message>
<source>Labelled</source>
<translation>Etiquetado como</translation>
</message>
<message>
<source>Resembles</source>
<translation>Se parece a</translation>
</message>
<message>
<source>Doubt, %</source>
<translation>Duda, %</translation>
</message>
<message>
<source>First principal axis</source>
<translation>Primer eje principal</translation>
</message>
<message>
<source>Second principal axis</source>
<translation>Segundo eje principal</translation>
</message>
<message>
<source>The mean of each patch, in its label's colour.</source>
<translation>La media de cada mancha, con el color de su etiqueta.</translation>
</message>
<message>
<source>The mean of each feature, in its label's colour.</source>
<translation>La media de cada objeto espacial, con el color de su etiqueta.</translation>
</message>
<message>
<source>Flagged ones are ringed.</source>
<translation>Los puntos señalados llevan un anillo.</translation>
</message>
<message>
<source>Doubt is the probability that the label is wrong, judged from the spectra of the other patches.</source>
<translation>La duda es la probabilidad de que la etiqueta sea errónea, según los espectros de las demás manchas.</translation>
</message>
<message>
<source>Doubt is the probability that the label is wrong, judged from the spectra of the other features.</source>
<translation>La duda es la probabilidad de que la etiqueta sea errónea, según los espectros de los demás objetos espaciales.</translation>
</message>
<message>
<source>Those above {}% are flagged: {} here. A flag is a reason to look, not to delete: a right but unusual sample is valuable.</source>
<translation>Se señalan los casos por encima del {}%: aquí, {}. Es un motivo para mirar, no para borrar: una muestra correcta pero atípica es valiosa.</translation>
</message>
<message>
<source>The only patch of a class cannot be judged.</source>
<translation>La única mancha de una clase no se puede evaluar.</translation>
</message>
<message>
<source>The only feature of a class cannot be judged.</source>
<translation>El único objeto espacial de una clase no se puede evaluar.</translation>
</message>
<message>
<source>Patches</source>
<translation>Manchas</translation>
</message>
<message>
<source>Features</source>
<translation>Atributos</translation>
</message>
<message>
<source>Notes</source>
<translation>Notas</translation>
</message>
<message>
<source>Thin.</source>
<translation>Pocas muestras.</translation>
</message>
<message>
<source>Outnumbered.</source>
<translation>Minoritaria.</translation>
</message>
<message>
<source>{} and more</source>
<translation>{} y más</translation>
</message>
<message>
<source>, in ids {}</source>
<translation>, en los id {}</translation>
</message>
<message>
<source>, in id {}</source>
<translation>, en el id {}</translation>
</message>
<message>
<source>A second kind of spectrum holds {}% of its pixels{}.</source>
<translation>Un segundo tipo de espectro reúne el {}% de sus píxeles{}.</translation>
</message>
<message>
<source>Wavelength, nm</source>
<translation>Longitud de onda, nm</translation>
</message>
<message>
<source>Signatures</source>
<translation>Firmas</translation>
</message>
<message>
<source>Each line is a class's mean, with one standard deviation to either side.</source>
<translation>Cada línea es la media de una clase, con una desviación estándar a cada lado.</translation>
</message>
<message>
<source>Pair, the hardest first</source>
<translation>Par, del más difícil al más fácil</translation>
</message>
<message>
<source>Transformed divergence</source>
<translation>Divergencia transformada</translation>
</message>
<message>
<source>Held-out errors, %</source>
<translation>Errores en muestras reservadas, %</translation>
</message>
<message>
<source>The separability table has all {} pairs.</source>
<translation>La tabla de separabilidad contiene los {} pares.</translation>
</message>
<message>
<source>Transformed divergence and Jeffries-Matusita run from 0 to 2: above {} is good, and under {} very poor. They take each class for one normal distribution, and flatter classes that were sampled in few places or in very many bands.</source>
<translation>La divergencia transformada y Jeffries-Matusita van de 0 a 2: por encima de {} la separabilidad es buena, y por debajo de {}, muy mala. Tratan cada clase como una sola distribución normal, y favorecen a las clases muestreadas en pocos lugares o con muchísimas bandas.</translation>
</message>
<message>
<source>So maximum likelihood also decides between each two classes on held-out polygons or blocks: up to {}% errors is good, over {}% very poor, and 50% is chance. The verdict is the worse of the two readings.</source>
<translation>Por eso la máxima verosimilitud también decide entre cada dos clases en polígonos o bloques reservados: hasta un {}% de errores es bueno, más de un {}% es muy malo, y el 50% es el azar. El veredicto es la peor de las dos lecturas.</translation>
</message>
<message>
<source>Band importance</source>
<translation>Importancia de las bandas</translation>
</message>
<message>
<source>Band, in order of choice</source>
<translation>Banda, por orden de elección</translation>
</message>
<message>
<source>Alone</source>
<translation>Sola</translation>
</message>
<message>
<source>With those above</source>
<translation>Con las anteriores</translation>
</message>
<message>
<source>Separability of each band alone</source>
<translation>Separabilidad de cada banda por sí sola</translation>
</message>
<message>
<source>The Jeffries-Matusita distance, averaged over the pairs of classes. Each band is the one that adds most to those above it, so a near copy of a good band comes late.</source>
<translation>La distancia de Jeffries-Matusita, promediada sobre los pares de clases. Cada banda es la que más aporta a las anteriores, por lo que una casi idéntica a una buena aparece tarde.</translation>
</message>
<message>
<source>Where another sample would help most</source>
<translation>Dónde ayudaría más otra muestra</translation>
</message>
<message>
<source>Why</source>
<translation>Motivo</translation>
</message>
<message>
<source>Helps, % of the scene</source>
<translation>Ayuda, % de la escena</translation>
</message>
<message>
<source>{}: {} useful bands</source>
<translation>{}: {} bandas útiles</translation>
</message>
<message>
<source>Labels</source>
<translation>Etiquetas</translation>
</message>
<message>
<source>Agreement between interpreters</source>
<translation>Acuerdo entre intérpretes</translation>
</message>
<message>
<source>Pairs of interpreters agree on &lt;b&gt;{}%&lt;/b&gt; of the points (95% interval: {}). Points to settle: &lt;b&gt;{}&lt;/b&gt;.</source>
<translation>Los pares de intérpretes coinciden en el &lt;b&gt;{}%&lt;/b&gt; de los puntos (intervalo del 95%: {}). Puntos por resolver: &lt;b&gt;{}&lt;/b&gt;.</translation>
</message>
<message>
<source>The figures are of the {} points that two or more have labelled. Each counts alike, so they describe the sample, not the map's area.</source>
<translation>Las cifras corresponden a los {} puntos que etiquetaron dos o más intérpretes. Todos cuentan igual, así que describen la muestra, no el área del mapa.</translation>
</message>
<message>
<source>Fleiss' kappa is {} (95% interval: {}), where 0 is agreement by chance.</source>
<translation>El kappa de Fleiss es {} (intervalo del 95%: {}), donde 0 es el acuerdo por azar.</translation>
</message>
<message>
<source>When one interpreter gives this class, how often another does too. A low figure calls for a clearer definition of the class.</source>
<translation>Cuando un intérprete asigna esta clase, con qué frecuencia lo hace también otro. Una cifra baja pide una definición más clara de la clase.</translation>
</message>
<message>
<source>Agreement %</source>
<translation>Acuerdo %</translation>
</message>
<message>
<source>Pairs of interpreters</source>
<translation>Pares de intérpretes</translation>
</message>
<message>
<source>Point</source>
<translation>Punto</translation>
</message>
<message>
<source>&lt;b&gt;{} {}&lt;/b&gt;, or &lt;b&gt;{}%&lt;/b&gt; of the mapped area</source>
<translation>&lt;b&gt;{} {}&lt;/b&gt;, o el &lt;b&gt;{}%&lt;/b&gt; del área cartografiada</translation>
</message>
<message>
<source>This is a mapped area. For one adjusted for error, run the sampling design and the accuracy assessment on the mask.</source>
<translation>Es un área cartografiada. Para obtenerla ajustada por el error, ejecute el diseño de muestreo y la evaluación de la exactitud sobre la máscara.</translation>
</message>
<message>
<source>Bands</source>
<translation>Bandas</translation>
</message>
<message>
<source>Values</source>
<translation>Valores</translation>
</message>
<message>
<source>Taken as {}</source>
<translation>Tomados como {}</translation>
</message>
<message>
<source>en</source>
<translation>es</translation>
</message>
<message>
<source>In numbers, a point marks the decimals and a comma the thousands.</source>
<translation>En los números, el punto separa los decimales y la coma, los miles.</translation>
</message>
<message>
<source>Record</source>
<translation>Ficha técnica</translation>
</message>
<message>
<source>Made</source>
<translation>Creado</translation>
</message>
<message>
<source>{}, with Spectracover {}</source>
<translation>{}, con Spectracover {}</translation>
</message>
<message>
<source>{} to {}</source>
<translation>{} a {}</translation>
</message>
<message>
<source>{}% interval</source>
<translation>Intervalo del {}%</translation>
</message>
<message>
<source>The map {}</source>
<translation>El mapa {}</translation>
</message>
<message>
<source>How the classes were paired</source>
<translation>Cómo se emparejaron las clases</translation>
</message>
<message>
<source>The classes in one row count as the same. All figures are of these paired classes.</source>
<translation>Las clases de una misma fila cuentan como la misma. Todas las cifras se refieren a estas clases emparejadas.</translation>
</message>
<message>
<source>Paired class</source>
<translation>Clase emparejada</translation>
</message>
<message>
<source>In the map {}</source>
<translation>En el mapa {}</translation>
</message>
<message>
<source>In the reference</source>
<translation>En la referencia</translation>
</message>
<message>
<source>Left out, as nodata</source>
<translation>Omitidas, como sin datos</translation>
</message>
<message>
<source>{} reference points</source>
<translation>{} puntos de referencia</translation>
</message>
<message>
<source>{} reference pixels in {} features</source>
<translation>{} píxeles de referencia en {} objetos espaciales</translation>
</message>
<message>
<source>{} reference pixels in {} patches</source>
<translation>{} píxeles de referencia en {} parches</translation>
</message>
<message>
<source>Total</source>
<translation>Total</translation>
</message>
<message>
<source>Each polygon or patch was treated as a cluster, and pixels were counted alike.</source>
<translation>Cada polígono o parche se trató como un conglomerado, y todos los píxeles contaron igual.</translation>
</message>
<message>
<source>Each polygon or patch was treated as a cluster, and pixels were weighted by the mapped area of their class.</source>
<translation>Cada polígono o parche se trató como un conglomerado, y los píxeles se ponderaron por el área cartografiada de su clase.</translation>
</message>
<message>
<source>The reference is not a probability sample.</source>
<translation>La referencia no es una muestra probabilística.</translation>
</message>
<message>
<source>The points were not taken as a probability sample, so the figures describe them alone.</source>
<translation>Los puntos no se tomaron como una muestra probabilística, así que las cifras solo los describen a ellos.</translation>
</message>
<message>
<source>The points were treated as a probability sample, each with the weight that it carries.</source>
<translation>Los puntos se trataron como una muestra probabilística, cada uno con el peso que lleva.</translation>
</message>
<message>
<source>The points were treated as a simple random sample, post-stratified by map class.</source>
<translation>Los puntos se trataron como una muestra aleatoria simple, postestratificada por clase del mapa.</translation>
</message>
<message>
<source>The points were treated as a simple random sample.</source>
<translation>Los puntos se trataron como una muestra aleatoria simple.</translation>
</message>
<message>
<source>The points were treated as a stratified random sample with {} strata, each weighted by its area (Olofsson et al. 2014).</source>
<translation>Los puntos se trataron como una muestra aleatoria estratificada con {} estratos, cada uno ponderado por su área (Olofsson et al. 2014).</translation>
</message>
<message>
<source>The points were treated as a stratified random sample with the classes of {} as strata, each weighted by its area (Olofsson et al. 2014).</source>
<translation>Los puntos se trataron como una muestra aleatoria estratificada con las clases de {} como estratos, cada uno ponderado por su área (Olofsson et al. 2014).</translation>
</message>
<message>
<source>Each class was post-stratified by the probability of the likeliest class, at 70% and 95%.</source>
<translation>Cada clase se postestratificó por la probabilidad de la clase más probable, con cortes en el 70% y el 95%.</translation>
</message>
<message>
<source>Classes were paired with those of the reference as in the table above, and accuracies and areas are those of the paired classes.</source>
<translation>Las clases se emparejaron con las de la referencia como en la tabla anterior, y las exactitudes y áreas son las de las clases emparejadas.</translation>
</message>
<message>
<source>The points were drawn in {} plots, which were treated as clusters with their measured design effect.</source>
<translation>Los puntos se extrajeron en {} parcelas, que se trataron como conglomerados con su efecto de diseño medido.</translation>
</message>
<message>
<source>Points that share a pixel or a unit were treated as one cluster.</source>
<translation>Los puntos que comparten un píxel o una unidad se trataron como un solo conglomerado.</translation>
</message>
<message>
<source>Robust features: {}</source>
<translation>Atributos robustos: {}</translation>
</message>
<message>
<source>the {} robust features</source>
<translation>los {} atributos robustos</translation>
</message>
<message>
<source>the 1 robust feature</source>
<translation>el único atributo robusto</translation>
</message>
<message>
<source>Simulated changes to the training scene cost {} points of accuracy with the bands, and {} with {}.</source>
<translation>Los cambios simulados en la escena de entrenamiento cuestan {} puntos de exactitud con las bandas, y {} con {}.</translation>
</message>
<message>
<source>On the training scene: accuracy, and each class's recall</source>
<translation>En la escena de entrenamiento: exactitud y sensibilidad de cada clase</translation>
</message>
<message>
<source>As it is, %</source>
<translation>Tal como está, %</translation>
</message>
<message>
<source>Points lost to simulated changes</source>
<translation>Puntos perdidos por los cambios simulados</translation>
</message>
<message>
<source>Robust</source>
<translation>Robustos</translation>
</message>
<message>
<source>By {}, trained on the unchanged scene and tested on held-out polygons or blocks. The losses are the mean of {} perturbed versions that had no part in the selection. They are simulated, and of the same kinds as those that did: seasons and new classes are not among them. Their blur evens out noise, which can raise a score. Only reference data on the other scene can give its accuracy.</source>
<translation>Con {}, entrenando en la escena original y evaluando en polígonos o bloques reservados. Las pérdidas son la media de {} versiones perturbadas que no intervinieron en la selección. Son simuladas, y de los mismos tipos que las que sí intervinieron: no incluyen estaciones del año ni clases nuevas. Su desenfoque atenúa el ruido, lo que puede subir un resultado. Solo los datos de referencia de la otra escena pueden dar su exactitud.</translation>
</message>
<message>
<source>Rank</source>
<translation>Puesto</translation>
</message>
<message>
<source>Stability (ICC)</source>
<translation>Estabilidad (ICC)</translation>
</message>
<message>
<source>Lower bound</source>
<translation>Límite inferior</translation>
</message>
<message>
<source>The ranking table has all {} candidates.</source>
<translation>La tabla del ranking contiene los {} candidatos.</translation>
</message>
<message>
<source>Stability is the intraclass correlation, ICC(2,1): the agreement of a feature's values at the training pixels across the scene and {} perturbed versions. A feature is kept if the lower end of its 95% interval reaches {}, and it adds something stable to those above it. &lt;i&gt;matched&lt;/i&gt; is a band put on the training scene's scale, &lt;i&gt;dark&lt;/i&gt; a band less the scene's darkest percentile, and &lt;i&gt;ND(a, b)&lt;/i&gt; is (a − b) / (a + b).</source>
<translation>La estabilidad es la correlación intraclase, ICC(2,1): la concordancia de los valores de un atributo en los píxeles de entrenamiento entre la escena y {} versiones perturbadas. Un atributo se conserva si el extremo inferior de su intervalo del 95% alcanza {}, y aporta algo estable a los que le preceden. &lt;i&gt;matched&lt;/i&gt; es una banda llevada a la escala de la escena de entrenamiento, &lt;i&gt;dark&lt;/i&gt; una banda menos el percentil más oscuro de la escena, y &lt;i&gt;ND(a, b)&lt;/i&gt; es (a − b) / (a + b).</translation>
</message>
<message>
<source>Perturbations, fitted to the target</source>
<translation>Perturbaciones, ajustadas a la escena de destino</translation>
</message>
<message>
<source>Perturbations</source>
<translation>Perturbaciones</translation>
</message>
<message>
<source>Typical size</source>
<translation>Tamaño típico</translation>
</message>
<message>
<source>{}% for all bands, {}% for each</source>
<translation>{}% para todas las bandas, {}% para cada una</translation>
</message>
<message>
<source>Haze</source>
<translation>Bruma</translation>
</message>
<message>
<source>{} of a band's deviation</source>
<translation>{} de la desviación de una banda</translation>
</message>
<message>
<source>Noise</source>
<translation>Ruido</translation>
</message>
<message>
<source>Quantisation</source>
<translation>Cuantización</translation>
</message>
<message>
<source>Blur</source>
<translation>Desenfoque</translation>
</message>
<message>
<source>{}% of the 3 × 3 mean</source>
<translation>{}% de la media de 3 × 3</translation>
</message>
<message>
<source>Misregistration</source>
<translation>Error de registro</translation>
</message>
<message>
<source>{} pixels</source>
<translation>{} píxeles</translation>
</message>
<message>
<source>Mix of land cover</source>
<translation>Mezcla de coberturas</translation>
</message>
<message>
<source>Each kind's share times or over {}</source>
<translation>La proporción de cada tipo, multiplicada o dividida por {}</translation>
</message>
<message>
<source>In the target</source>
<translation>En el destino</translation>
</message>
<message>
<source>The target's values are about the training scene's times the gain, plus the offset. Half of the ranked versions, and all of the tested ones, take these on.</source>
<translation>Los valores del destino son aproximadamente los de la escena de entrenamiento por la ganancia, más el desplazamiento. Los adoptan la mitad de las versiones del ranking y todas las de prueba.</translation>
</message>
<message>
<source>Target</source>
<translation>Destino</translation>
</message>
<message>
<source>Spectral change from {} to {}</source>
<translation>Cambio espectral de {} a {}</translation>
</message>
<message>
<source>Change covers {}.</source>
<translation>El cambio cubre {}.</translation>
</message>
<message>
<source>The peak of the histogram is the noise of unchanged pixels, and its tail is change. To keep only stronger changes, raise the threshold.</source>
<translation>El pico del histograma es el ruido de los píxeles sin cambio, y su cola es el cambio. Para conservar solo los cambios más fuertes, suba el umbral.</translation>
</message>
<message>
<source>Magnitude</source>
<translation>Magnitud</translation>
</message>
<message>
<source>IR-MAD, {} rounds, with the neighbours consulted</source>
<translation>IR-MAD, {} iteraciones, consultando a los vecinos</translation>
</message>
<message>
<source>IR-MAD, {} rounds</source>
<translation>IR-MAD, {} iteraciones</translation>
</message>
<message>
<source>Canonical correlations</source>
<translation>Correlaciones canónicas</translation>
</message>
<message>
<source>Water in {}</source>
<translation>Agua en {}</translation>
</message>
<message>
<source>Water covers {}.</source>
<translation>El agua cubre {}.</translation>
</message>
<message>
<source>{} was cut by the rule “{}”.</source>
<translation>El {} se cortó con la regla «{}».</translation>
</message>
<message>
<source>Water is above {}.</source>
<translation>Es agua lo que supera {}.</translation>
</message>
<message>
<source>Water indices against {}</source>
<translation>Índices de agua frente a {}</translation>
</message>
<message>
<source>&lt;b&gt;{}&lt;/b&gt; by &lt;b&gt;{}&lt;/b&gt; ranks first by {}. It is right on &lt;b&gt;{}%&lt;/b&gt; of the {} reference pixels, which are {}% water.</source>
<translation>&lt;b&gt;{}&lt;/b&gt; con &lt;b&gt;{}&lt;/b&gt; queda primero en {}. Acierta en el &lt;b&gt;{}%&lt;/b&gt; de los {} píxeles de referencia, de los que el {}% es agua.</translation>
</message>
<message>
<source>The figures are pixel counts, and describe only this reference. The best of {} tries looks a little better than it will elsewhere.</source>
<translation>Las cifras son recuentos de píxeles y solo describen esta referencia. El mejor de {} intentos parece algo mejor de lo que será en otros lugares.</translation>
</message>
<message>
<source>Overall accuracy, in percent</source>
<translation>Exactitud global, en porcentaje</translation>
</message>
<message>
<source>The area error is mapped water less true water, as a share of true water. User's and producer's accuracies are those of water. A blank threshold means that no single value parts water from land.</source>
<translation>El error de área es el agua cartografiada menos la real, como proporción de la real. Las exactitudes del usuario y del productor son las del agua. Un umbral en blanco significa que ningún valor único separa el agua de la tierra.</translation>
</message>
<message>
<source>Rule</source>
<translation>Regla</translation>
</message>
<message>
<source>Threshold</source>
<translation>Umbral</translation>
</message>
<message>
<source>Area error %</source>
<translation>Error de área %</translation>
</message>
<message>
<source>Adjusted hectares add up, over zones that cover the map, to those of the whole. Within a zone they add up to its area only if the zones were strata; the percentages always add up to 100.</source>
<translation>Las hectáreas ajustadas de zonas que cubren el mapa suman las del total. Dentro de una zona, suman su área solo si las zonas fueron estratos; los porcentajes siempre suman 100.</translation>
</message>
<message>
<source>These zones add up to {}% of the map.</source>
<translation>Estas zonas suman el {}% del mapa.</translation>
</message>
<message>
<source>A zone with few points has wide intervals. To narrow them, draw the sample with the zones as strata.</source>
<translation>Una zona con pocos puntos tiene intervalos amplios. Para estrecharlos, extraiga la muestra con las zonas como estratos.</translation>
</message>
<message>
<source>Overall accuracy: {}% ({}).</source>
<translation>Exactitud global: {}% ({}).</translation>
</message>
<message>
<source>Too few points for firm figures.</source>
<translation>Muy pocos puntos para obtener cifras sólidas.</translation>
</message>
<message>
<source>A group field needs training features, not a raster or a library.</source>
<translation>Un campo de macroclase necesita objetos espaciales de entrenamiento, no un ráster ni una biblioteca.</translation>
</message>
<message>
<source>without a class</source>
<translation>sin clase</translation>
</message>
<message>
<source>without a geometry</source>
<translation>sin geometría</translation>
</message>
<message>
<source>off the raster</source>
<translation>fuera del ráster</translation>
</message>
<message>
<source>with no pixel of their own</source>
<translation>sin ningún píxel propio</translation>
</message>
<message>
<source>on nodata</source>
<translation>sobre píxeles sin datos</translation>
</message>
<message>
<source>{} has {:,} different values in {:,} features, so it looks like an id or a measurement. Choose the field that holds the class.</source>
<translation>{} tiene {:,} valores distintos en {:,} objetos espaciales, así que parece un id o una medida. Elija el campo que contiene la clase.</translation>
</message>
<message>
<source>'{}' has no features. Check its filter and selection.</source>
<translation>'{}' no tiene objetos espaciales. Revise su filtro y su selección.</translation>
</message>
<message>
<source>In '{}', {:,} features count as not labelled: {}. If that is a class, name it in the layer's categories, or set another code for 'no label'.</source>
<translation>En '{}', {:,} objetos espaciales cuentan como no etiquetados: {}. Si eso es una clase, dele nombre en las categorías de la capa, o indique otro código de 'sin etiqueta'.</translation>
</message>
<message>
<source>The codes of '{}' take their names from its field '{}'.</source>
<translation>Los códigos de '{}' toman sus nombres del campo '{}'.</translation>
</message>
<message>
<source>Features left out, {}: {:,} (ids {}).</source>
<translation>Objetos espaciales omitidos, {}: {:,} (id {}).</translation>
</message>
<message>
<source>{} is '{}' in features {}</source>
<translation>{} es '{}' en los objetos espaciales {}</translation>
</message>
<message>
<source>The fields '{}' and '{}' of '{}' disagree: {}. Give each code one name of its own.</source>
<translation>Los campos '{}' y '{}' de '{}' no concuerdan: {}. Dé a cada código un único nombre propio.</translation>
</message>
<message>
<source>Every class has a single training pixel, so nothing can be held out to test on. Add samples, or map with minimum distance or spectral angle.</source>
<translation>Cada clase tiene un solo píxel de entrenamiento, así que no se puede reservar nada para evaluar. Añada muestras, o clasifique por distancia mínima o ángulo espectral.</translation>
</message>
<message>
<source>These classes have a single polygon, or samples in one place only: {}. One part of it was tested against another, which flatters their scores. Add samples elsewhere.</source>
<translation>Estas clases tienen un solo polígono, o muestras en un solo lugar: {}. Una parte se evaluó contra otra, lo que infla sus resultados. Añada muestras en otros lugares.</translation>
</message>
<message>
<source>These classes have a single pixel, which is always trained on and never tested: {}.</source>
<translation>Estas clases tienen un solo píxel, que siempre se usa para entrenar y nunca se evalúa: {}.</translation>
</message>
<message>
<source>{} gives no group for: {}. Give each class a code.</source>
<translation>{} no da ninguna macroclase para: {}. Asigne un código a cada clase.</translation>
</message>
<message>
<source>'{}' in features {}</source>
<translation>'{}' en los objetos espaciales {}</translation>
</message>
<message>
<source>The class '{}' is in several groups of the field '{}': {}. Give each class one group, and classes of different groups different names.</source>
<translation>La clase '{}' está en varias macroclases del campo '{}': {}. Asigne una sola macroclase a cada clase, y nombres distintos a las clases de macroclases distintas.</translation>
</message>
<message>
<source>{:,} of {:,} labelled features lie off the raster and were left out.</source>
<translation>{:,} de {:,} objetos espaciales etiquetados caen fuera del ráster y se omitieron.</translation>
</message>
<message>
<source>{:,} of {:,} labelled features have no geometry and were left out.</source>
<translation>{:,} de {:,} objetos espaciales etiquetados no tienen geometría y se omitieron.</translation>
</message>
<message>
<source>Every label that lies on '{}' is on nodata, such as masked clouds or gaps. Label ground where it has values, or use another raster.</source>
<translation>Todas las etiquetas que caen sobre '{}' están en zonas sin datos, como nubes enmascaradas o huecos. Etiquete terreno donde haya valores, o use otro ráster.</translation>
</message>
<message>
<source>{:,} of {:,} labelled points lie on nodata and were left out.</source>
<translation>{:,} de {:,} puntos etiquetados caen en zonas sin datos y se omitieron.</translation>
</message>
<message>
<source>Labelled pixels left out, on nodata: {:,} of {:,}.</source>
<translation>Píxeles etiquetados omitidos, sin datos: {:,} de {:,}.</translation>
</message>
<message>
<source>Every labelled pixel is claimed by two classes. Remove the overlaps.</source>
<translation>Todos los píxeles etiquetados pertenecen a dos clases. Elimine los solapamientos.</translation>
</message>
<message>
<source>That includes most of: {}.</source>
<translation>Eso incluye la mayor parte de: {}.</translation>
</message>
<message>
<source>Labelled pixels left out, claimed by two classes: {:,}.</source>
<translation>Píxeles etiquetados omitidos, asignados a dos clases: {:,}.</translation>
</message>
<message>
<source>No feature that has a class has a geometry. Give them their places.</source>
<translation>Ningún objeto espacial con clase tiene geometría. Deles su ubicación.</translation>
</message>
<message>
<source>The values of '{}' ({:.4g} to {:.4g}) cannot be reconciled with the imagery's ({:.4g} to {:.4g}).</source>
<translation>Los valores de '{}' ({:.4g} a {:.4g}) no se pueden conciliar con los de las imágenes ({:.4g} a {:.4g}).</translation>
</message>
<message>
<source>Give the library as reflectance from 0 to 1.</source>
<translation>Proporcione la biblioteca como reflectancia de 0 a 1.</translation>
</message>
<message>
<source>There are no wavelengths or names to compare, so the library's bands are taken in order.</source>
<translation>No hay longitudes de onda ni nombres que comparar, así que las bandas de la biblioteca se toman en orden.</translation>
</message>
<message>
<source>The imagery is not plain reflectance: give it its scale and offset in Stack bands.</source>
<translation>Las imágenes no son reflectancia directa: asígneles su escala y su desplazamiento en Apilar bandas.</translation>
</message>
<message>
<source>The column '{}' of '{}'</source>
<translation>La columna '{}' de '{}'</translation>
</message>
<message>
<source>'{}' holds no spectra.</source>
<translation>'{}' no contiene espectros.</translation>
</message>
<message>
<source>'{}' has {:,} spectra of {:,} bands. The limit is {:,} spectra and {:,} values.</source>
<translation>'{}' tiene {:,} espectros de {:,} bandas. El límite es de {:,} espectros y {:,} valores.</translation>
</message>
<message>
<source>The wavelengths of '{}' must be in nanometres or micrometres, and none may be missing.</source>
<translation>Las longitudes de onda de '{}' deben estar en nanómetros o micrómetros, y no puede faltar ninguna.</translation>
</message>
<message>
<source>The library is resampled to the imagery's wavelengths.</source>
<translation>La biblioteca se remuestrea a las longitudes de onda de las imágenes.</translation>
</message>
<message>
<source>The library</source>
<translation>La biblioteca</translation>
</message>
<message>
<source>The imagery</source>
<translation>La imagen</translation>
</message>
<message>
<source>{} has no wavelengths, and the {} bands of '{}' cannot be paired with the imagery's {} ({}). Stack bands gives imagery the wavelengths of its sensor.</source>
<translation>{} no tiene longitudes de onda, y las {} bandas de '{}' no se pueden emparejar con las {} de la imagen ({}). Apilar bandas asigna a las imágenes las longitudes de onda de su sensor.</translation>
</message>
<message>
<source>The library is taken to be in the imagery's own units.</source>
<translation>Se supone que la biblioteca está en las mismas unidades que las imágenes.</translation>
</message>
<message>
<source>The imagery's scale is unknown. It is taken to be proportional to reflectance.</source>
<translation>Se desconoce la escala de las imágenes. Se supone proporcional a la reflectancia.</translation>
</message>
<message>
<source>'{}' has no column '{}'. It has: {}.</source>
<translation>'{}' no tiene la columna '{}'. Tiene: {}.</translation>
</message>
<message>
<source>The library's classes are in '{}'; it also has {}.</source>
<translation>Las clases de la biblioteca están en '{}'; también tiene {}.</translation>
</message>
<message>
<source>The library's classes are in '{}'.</source>
<translation>Las clases de la biblioteca están en '{}'.</translation>
</message>
<message>
<source>Full reflectance is {:,g} in the library and {:,g} in the imagery, so the library is rescaled.</source>
<translation>La reflectancia total es {:,g} en la biblioteca y {:,g} en las imágenes, así que la biblioteca se reescala.</translation>
</message>
<message>
<source>The header '{}' is damaged: {}.</source>
<translation>La cabecera '{}' está dañada: {}.</translation>
</message>
<message>
<source>A spectral library needs both '{}' and its .hdr file beside it.</source>
<translation>Una biblioteca espectral necesita '{}' y, a su lado, su archivo .hdr.</translation>
</message>
<message>
<source>'{}' is not the header of an ENVI spectral library.</source>
<translation>'{}' no es la cabecera de una biblioteca espectral ENVI.</translation>
</message>
<message>
<source>its data type is not a real number</source>
<translation>su tipo de datos no es un número real</translation>
</message>
<message>
<source>'{}' has {:,} bytes, but its header describes {:,}.</source>
<translation>'{}' tiene {:,} bytes, pero su cabecera describe {:,}.</translation>
</message>
<message>
<source>The spectra names in '{}' are not those of the library. Correct or remove that file.</source>
<translation>Los nombres de los espectros de '{}' no son los de la biblioteca. Corrija o elimine ese archivo.</translation>
</message>
<message>
<source>'{}' is neither a table of points, with columns x and y, nor a spectral library, with a column '{}' and one for each wavelength.</source>
<translation>'{}' no es una tabla de puntos, con columnas x e y, ni una biblioteca espectral, con una columna '{}' y otra por cada longitud de onda.</translation>
</message>
<message>
<source>'{}' belongs to another file. Choose another name.</source>
<translation>'{}' pertenece a otro archivo. Elija otro nombre.</translation>
</message>
<message>
<source>'{}' lists {:,} items instead of {:,}</source>
<translation>'{}' enumera {:,} elementos en lugar de {:,}</translation>
</message>
<message>
<source>'{}' is missing or is not a whole number</source>
<translation>'{}' falta o no es un número entero</translation>
</message>
<message>
<source>Column {} of '{}' is headed '{}', which is no wavelength.</source>
<translation>La columna {} de '{}' se titula '{}', que no es una longitud de onda.</translation>
</message>
<message>
<source>Cannot read the library '{}': {}.</source>
<translation>No se puede leer la biblioteca '{}': {}.</translation>
</message>
<message>
<source>'{}' holds something other than numbers</source>
<translation>'{}' contiene algo que no son números</translation>
</message>
<message>
<source>In '{}', no label is marked by: {}.{}</source>
<translation>En '{}', la ausencia de etiqueta se marca con: {}.{}</translation>
</message>
<message>
<source>'{}' has no labelled pixels.</source>
<translation>'{}' no tiene píxeles etiquetados.</translation>
</message>
<message>
<source>nodata</source>
<translation>sin datos</translation>
</message>
<message>
<source>0 is a class.</source>
<translation>0 es una clase.</translation>
</message>
<message>
<source>0 covers {:.0%} of '{}' and {:.0%} of the map, so it may be a class or mean 'no label'. Set the code for 'no label' to 0, or to -1 if 0 is a class.</source>
<translation>El 0 cubre el {:.0%} de '{}' y el {:.0%} del mapa, así que puede ser una clase o significar 'sin etiqueta'. Ponga el código de 'sin etiqueta' en 0, o en -1 si 0 es una clase.</translation>
</message>
<message>
<source>Classes with no usable pixel, which will not be mapped: {}.</source>
<translation>Clases sin ningún píxel utilizable, que no se cartografiarán: {}.</translation>
</message>
<message>
<source>IPCC land-use categories</source>
<translation>Categorías de uso de la tierra del IPCC</translation>
</message>
<message>
<source>A scheme can have at most {:,} classes.</source>
<translation>Un esquema puede tener como máximo {:,} clases.</translation>
</message>
<message>
<source>its class codes repeat</source>
<translation>sus códigos de clase se repiten</translation>
</message>
<message>
<source>'{}' needs the columns 'code' and 'name'. It has: {}.</source>
<translation>'{}' necesita las columnas 'code' y 'name'. Tiene: {}.</translation>
</message>
<message>
<source>is not a whole number</source>
<translation>no es un número entero</translation>
</message>
<message>
<source>The code {} is too large; the limit is {:,}.</source>
<translation>El código {} es demasiado grande; el límite es {:,}.</translation>
</message>
<message>
<source>a colour is invalid</source>
<translation>un color no es válido</translation>
</message>
<message>
<source>a class code is too large</source>
<translation>un código de clase es demasiado grande</translation>
</message>
<message>
<source>needs both a code and a name</source>
<translation>necesita un código y un nombre</translation>
</message>
<message>
<source>is the name of an earlier class too</source>
<translation>es también el nombre de una clase anterior</translation>
</message>
<message>
<source>has letters that cannot be read. Save it as CSV UTF-8</source>
<translation>tiene letras que no se pueden leer. Guarde el archivo como CSV UTF-8</translation>
</message>
<message>
<source>is not a colour such as #1e6b34</source>
<translation>no es un color como #1e6b34</translation>
</message>
<message>
<source>has more than one code or colour</source>
<translation>tiene más de un código o color</translation>
</message>
<message>
<source>'{}' and '{}' cannot share the code {}.</source>
<translation>'{}' y '{}' no pueden compartir el código {}.</translation>
</message>
<message>
<source>needs the name of its group</source>
<translation>necesita el nombre de su macroclase</translation>
</message>
<message>
<source>Cannot write '{}'. If another program has it open, close it there</source>
<translation>No se puede escribir '{}'. Si otro programa lo tiene abierto, ciérrelo allí</translation>
</message>
<message>
<source>Cannot write '{}', which may be locked or on a full disk</source>
<translation>No se puede escribir '{}', que puede estar bloqueado o en un disco lleno</translation>
</message>
<message>
<source>'{}' is no format for a table. Use .gpkg, .csv or .xlsx.</source>
<translation>'{}' no es un formato de tabla. Use .gpkg, .csv o .xlsx.</translation>
</message>
<message>
<source>The output '{}' holds other layers or sheets, which would be lost: {}. Choose another file. In Processing, 'file.gpkg|layername=NAME' adds a table to a GeoPackage.</source>
<translation>La salida '{}' contiene otras capas u hojas, que se perderían: {}. Elija otro archivo. En Procesos, 'file.gpkg|layername=NAME' añade una tabla a un GeoPackage.</translation>
</message>
<message>
<source>Cannot write '{}': it was cut short. The disk may be full.</source>
<translation>No se puede escribir '{}': quedó incompleto. Puede que el disco esté lleno.</translation>
</message>
<message>
<source>Cannot give the coordinates as longitude and latitude</source>
<translation>No se pueden dar las coordenadas como longitud y latitud</translation>
</message>
<message>
<source>the disk is full.</source>
<translation>el disco está lleno.</translation>
</message>
<message>
<source>In line {} of '{}', '{}' {}.</source>
<translation>En la línea {} de '{}', '{}' {}.</translation>
</message>
<message>
<source>'{}' has no rows below a header.</source>
<translation>'{}' no tiene filas debajo de un encabezado.</translation>
</message>
<message>
<source>'{}' has more than {:,} cells, the limit for tables.</source>
<translation>'{}' tiene más de {:,} celdas, el límite para tablas.</translation>
</message>
<message>
<source>Line {} of '{}' has more cells than its header. Name every column, and put text or numbers that hold '{}' in quotes.</source>
<translation>La línea {} de '{}' tiene más celdas que su encabezado. Ponga nombre a todas las columnas y entrecomille los textos o números que contengan '{}'.</translation>
</message>
<message>
<source>'{}' is not UTF-8 text. Save it as CSV UTF-8.</source>
<translation>'{}' no es texto UTF-8. Guárdelo como CSV UTF-8.</translation>
</message>
<message>
<source>has another decimal mark than the numbers before it</source>
<translation>tiene un separador decimal distinto del de los números anteriores</translation>
</message>
<message>
<source>is not a number</source>
<translation>no es un número</translation>
</message>
<message>
<source>'{}' is over {} MB, the limit for such a file.</source>
<translation>'{}' supera los {} MB, el límite para un archivo de este tipo.</translation>
</message>
<message>
<source>Cannot read '{}': {}.</source>
<translation>No se puede leer '{}': {}.</translation>
</message>
<message>
<source>'{}' is not a table that can be read: {}.</source>
<translation>'{}' no es una tabla legible: {}.</translation>
</message>
<message>
<source>may have decimals or thousands. Save it without thousands separators, or with more decimals</source>
<translation>puede tener decimales o miles. Guarde el archivo sin separadores de miles, o con más decimales</translation>
</message>
<message>
<source>Compared: the {:,} pixels that have a class on every date.</source>
<translation>Comparados: los {:,} píxeles con clase en todas las fechas.</translation>
</message>
<message>
<source>Give from 2 to {} maps.</source>
<translation>Indique de 2 a {} mapas.</translation>
</message>
<message>
<source>The maps have {} classes; the limit for change is {}.</source>
<translation>Los mapas tienen {} clases; el límite para el cambio es {}.</translation>
</message>
<message>
<source>With over {:,} transitions, the change map is too mixed to assess.</source>
<translation>Con más de {:,} transiciones, el mapa de cambios es demasiado heterogéneo para evaluarlo.</translation>
</message>
<message>
<source>Left out, nodata or unclassified on some date: {:,} pixels.</source>
<translation>Omitidos, sin datos o sin clasificar en alguna fecha: {:,} píxeles.</translation>
</message>
<message>
<source>{}: {:.1%} of the area changed class.</source>
<translation>{}: el {:.1%} del área cambió de clase.</translation>
</message>
<message>
<source>No pixel has a class on every date. Check the maps' extents and CRS.</source>
<translation>Ningún píxel tiene clase en todas las fechas. Revise la extensión y el SRC de los mapas.</translation>
</message>
<message>
<source>'{}' has no CRS, so its areas are given in pixels only.</source>
<translation>'{}' no tiene SRC, así que sus áreas se dan solo en píxeles.</translation>
</message>
<message>
<source>Cover of {} on {}.</source>
<translation>Cobertura de {} en {}.</translation>
</message>
<message>
<source>A cell size of {:g} is {}: the map has {}. Give the size in the units of the map's CRS.</source>
<translation>Un tamaño de celda de {:g} es {}: el mapa tiene {}. Indique el tamaño en las unidades del SRC del mapa.</translation>
</message>
<message>
<source>The map covers less than {:.0%} of every cell. Use smaller cells, or lower the least mapped share.</source>
<translation>El mapa cubre menos del {:.0%} de cada celda. Use celdas más pequeñas o baje la proporción cartografiada mínima.</translation>
</message>
<message>
<source>Cannot read the map's CRS</source>
<translation>No se puede leer el SRC del mapa</translation>
</message>
<message>
<source>Presence points of '{}': {:,}.</source>
<translation>Puntos de presencia de '{}': {:,}.</translation>
</message>
<message>
<source>Cannot measure distances in the map's CRS</source>
<translation>No se pueden medir distancias en el SRC del mapa</translation>
</message>
<message>
<source>Presence points need a longitude and latitude: set the map's CRS.</source>
<translation>Los puntos de presencia necesitan longitud y latitud: defina el SRC del mapa.</translation>
</message>
<message>
<source>No cell has enough '{}' for a presence. Lower the least cover.</source>
<translation>Ninguna celda tiene suficiente '{}' para una presencia. Baje la cobertura mínima.</translation>
</message>
<message>
<source>Cannot find longitudes and latitudes</source>
<translation>No se pueden obtener las longitudes y latitudes</translation>
</message>
<message>
<source>less than a pixel</source>
<translation>menor que un píxel</translation>
</message>
<message>
<source>too large</source>
<translation>demasiado grande</translation>
</message>
<message>
<source>Some rasters have no date: {}. Leave them out, or give Dates.</source>
<translation>Algunos rásteres no tienen fecha: {}. Omítalos, o rellene Fechas.</translation>
</message>
<message>
<source>'{}' and '{}' do not have the same bands. Make a composite of each kind.</source>
<translation>'{}' y '{}' no tienen las mismas bandas. Cree un compuesto de cada tipo.</translation>
</message>
<message>
<source>Bands left out, which not every scene has: {}.</source>
<translation>Bandas omitidas, por no estar en todas las escenas: {}.</translation>
</message>
<message>
<source>The scenes span {}, and the limit is {:,} pixels. Give an extent, or leave out those that lie far off.</source>
<translation>Las escenas abarcan {}, y el límite es de {:,} píxeles. Indique una extensión, u omita las que queden lejos.</translation>
</message>
<message>
<source>No scene lies within the extent.</source>
<translation>Ninguna escena cae dentro de la extensión.</translation>
</message>
<message>
<source>The rasters do not say when they were taken. Give their dates under Dates.</source>
<translation>Los rásteres no indican cuándo se tomaron. Indique sus fechas en Fechas.</translation>
</message>
<message>
<source>No pixel is clear on any date.</source>
<translation>Ningún píxel está despejado en ninguna fecha.</translation>
</message>
<message>
<source>Pixels changed: {:,}, or {:.1%}.</source>
<translation>Píxeles modificados: {:,}, es decir, {:.1%}.</translation>
</message>
<message>
<source>'{}' has no class '{}' to replace. It has: {}.</source>
<translation>'{}' no tiene ninguna clase '{}' que reemplazar. Tiene: {}.</translation>
</message>
<message>
<source>No correction of '{}' lies on the map. Check its CRS.</source>
<translation>Ninguna corrección de '{}' cae sobre el mapa. Revise su SRC.</translation>
</message>
<message>
<source>Corrections left out, being off the map or for other clusters: {:,}.</source>
<translation>Correcciones omitidas, por estar fuera del mapa o ser de otros grupos: {:,}.</translation>
</message>
<message>
<source>The corrections leave no class on the map.</source>
<translation>Las correcciones no dejan ninguna clase en el mapa.</translation>
</message>
<message>
<source>Added the class '{}' with the code {}.</source>
<translation>Se añadió la clase '{}' con el código {}.</translation>
</message>
<message>
<source>{} gives feature {} no class.</source>
<translation>{} no da ninguna clase al objeto espacial {}.</translation>
</message>
<message>
<source>'{}' does not overlap the grid. Check each one's CRS.</source>
<translation>'{}' no se solapa con la cuadrícula. Revise el SRC de ambos.</translation>
</message>
<message>
<source>The maps are taken in this order: {}. Give their dates to order them, and to get annual rates.</source>
<translation>Los mapas se toman en este orden: {}. Indique sus fechas para ordenarlos y obtener tasas anuales.</translation>
</message>
<message>
<source>In date order: {}.</source>
<translation>En orden cronológico: {}.</translation>
</message>
<message>
<source>The maps are not in date order, and their dates do not settle it: {}. Give the dates, one for each map.</source>
<translation>Los mapas no están en orden cronológico, y sus fechas no lo resuelven: {}. Indique las fechas, una por mapa.</translation>
</message>
<message>
<source>The dates cannot be '{}'. Give one for each of the {} maps, as years (2000, 2010) or as year-month-day (2020-06-30).</source>
<translation>Las fechas no pueden ser '{}'. Indique una para cada uno de los {} mapas, como años (2000, 2010) o como año-mes-día (2020-06-30).</translation>
</message>
<message>
<source>The dates '{}' must differ. Add their months or days.</source>
<translation>Las fechas '{}' deben ser distintas. Añada sus meses o días.</translation>
</message>
<message>
<source>Cannot make the example scene</source>
<translation>No se puede crear la escena de ejemplo</translation>
</message>
<message>
<source>'{}' has {:,} classes; at most {} can be inspected. Check that it holds classes, or inspect a selection.</source>
<translation>'{}' tiene {:,} clases; se pueden inspeccionar {} como máximo. Compruebe que contiene clases, o inspeccione una selección.</translation>
</message>
<message>
<source>Cannot remove the small patches</source>
<translation>No se pueden eliminar los parches pequeños</translation>
</message>
<message>
<source>Smoothing: none.</source>
<translation>Suavizado: ninguno.</translation>
</message>
<message>
<source>Minimum mapping unit: {:,} pixels.</source>
<translation>Unidad mínima cartografiable: {:,} píxeles.</translation>
</message>
<message>
<source>Minimum mapping unit: none.</source>
<translation>Unidad mínima cartografiable: ninguna.</translation>
</message>
<message>
<source>The minimum mapping unit, {:,.0f} pixels, is larger than the whole map.</source>
<translation>La unidad mínima cartografiable, {:,.0f} píxeles, es mayor que todo el mapa.</translation>
</message>
<message>
<source>Smoothing: edge-aware, radius {}.</source>
<translation>Suavizado: sensible a los bordes, radio {}.</translation>
</message>
<message>
<source>Smoothing: majority, radius {}.</source>
<translation>Suavizado: por mayoría, radio {}.</translation>
</message>
<message>
<source>'{}' has no CRS. Give the minimum in pixels.</source>
<translation>'{}' no tiene SRC. Indique el mínimo en píxeles.</translation>
</message>
<message>
<source>Polygons: {:,}.</source>
<translation>Polígonos: {:,}.</translation>
</message>
<message>
<source>The class table leaves no class of '{}'.</source>
<translation>La tabla de clases no deja ninguna clase de '{}'.</translation>
</message>
<message>
<source>The class table gives the code {} to both '{}' and '{}'.</source>
<translation>La tabla de clases asigna el código {} tanto a '{}' como a '{}'.</translation>
</message>
<message>
<source>The map has no data at that point.</source>
<translation>El mapa no tiene datos en ese punto.</translation>
</message>
<message>
<source>That point is off the map.</source>
<translation>Ese punto está fuera del mapa.</translation>
</message>
<message>
<source>That point is off the imagery.</source>
<translation>Ese punto está fuera de las imágenes.</translation>
</message>
<message>
<source>The imagery has no data at that point.</source>
<translation>Las imágenes no tienen datos en ese punto.</translation>
</message>
<message>
<source>kept</source>
<translation>conservado</translation>
</message>
<message>
<source>forced in</source>
<translation>inclusión forzada</translation>
</message>
<message>
<source>forced out</source>
<translation>exclusión forzada</translation>
</message>
<message>
<source>below the cut</source>
<translation>por debajo del corte</translation>
</message>
<message>
<source>adds nothing stable</source>
<translation>no aporta nada estable</translation>
</message>
<message>
<source>Ranking features by stability</source>
<translation>Ordenando los atributos por estabilidad</translation>
</message>
<message>
<source>'{}' is not a feature of the bands in use: {}. Give a band, matched(band), dark(band), ND(band, band), or an index such as NDVI whose bands are named.</source>
<translation>'{}' no es un atributo de las bandas en uso: {}. Indique una banda, matched(banda), dark(banda), ND(banda, banda) o un índice como NDVI cuyas bandas tengan nombre.</translation>
</message>
<message>
<source>maximum likelihood</source>
<translation>máxima verosimilitud</translation>
</message>
<message>
<source>random forest</source>
<translation>bosque aleatorio</translation>
</message>
<message>
<source>nearest neighbours</source>
<translation>vecinos más cercanos</translation>
</message>
<message>
<source>minimum distance</source>
<translation>distancia mínima</translation>
</message>
<message>
<source>support vector machine</source>
<translation>máquina de vectores de soporte</translation>
</message>
<message>
<source>neural network</source>
<translation>red neuronal</translation>
</message>
<message>
<source>{:,} bands are left to choose from. Give 1 to {}.</source>
<translation>Quedan {:,} bandas entre las que elegir. Indique de 1 a {}.</translation>
</message>
<message>
<source>Bands left out, with no like in the target scene: {}.</source>
<translation>Bandas omitidas, sin equivalente en la escena de destino: {}.</translation>
</message>
<message>
<source>No feature reaches a stability of {:g}: the best that is allowed has {:.3f}. Lower the least stability, or name features to keep in any case.</source>
<translation>Ningún atributo alcanza una estabilidad de {:g}: el mejor de los permitidos tiene {:.3f}. Reduzca la estabilidad mínima, o indique atributos que conservar siempre.</translation>
</message>
<message>
<source>Only one class of '{}' has samples. Add another class.</source>
<translation>Solo una clase de '{}' tiene muestras. Añada otra clase.</translation>
</message>
<message>
<source>The other scene's bands, by role: {}.</source>
<translation>Bandas de la otra escena, por función: {}.</translation>
</message>
<message>
<source>'{}' holds no selection. Give a VRT that 'Robust features' wrote.</source>
<translation>'{}' no contiene ninguna selección. Indique un VRT escrito por 'Atributos robustos'.</translation>
</message>
<message>
<source>'{}' has no band like {}. Select the features again with it as the target scene, or with those bands left out.</source>
<translation>'{}' no tiene ninguna banda como {}. Vuelva a seleccionar los atributos con ella como escena de destino, o sin esas bandas.</translation>
</message>
<message>
<source>'{}' does not have the training scene's bands. If it is from another sensor, name both sensors. ({})</source>
<translation>'{}' no tiene las bandas de la escena de entrenamiento. Si es de otro sensor, indique ambos sensores. ({})</translation>
</message>
<message>
<source>will be confused</source>
<translation>se confundirán</translation>
</message>
<message>
<source>some overlap</source>
<translation>algo solapadas</translation>
</message>
<message>
<source>too few samples</source>
<translation>muy pocas muestras</translation>
</message>
<message>
<source>distinct so far</source>
<translation>distintas por ahora</translation>
</message>
<message>
<source>distinct</source>
<translation>separables</translation>
</message>
<message>
<source>Canonical correlations: {}.</source>
<translation>Correlaciones canónicas: {}.</translation>
</message>
<message>
<source>Changed, with a magnitude above {:.3g}: {:.1%}.</source>
<translation>Con cambio, de magnitud superior a {:.3g}: {:.1%}.</translation>
</message>
<message>
<source>The scenes have little in common. Check that they line up and are mostly clear.</source>
<translation>Las escenas tienen poco en común. Compruebe que estén alineadas y en su mayor parte despejadas.</translation>
</message>
<message>
<source>The scenes share fewer than {} valid pixels.</source>
<translation>Las escenas comparten menos de {} píxeles válidos.</translation>
</message>
<message>
<source>Squares {} pixels wide were averaged against noise.</source>
<translation>Se promediaron cuadrados de {} píxeles de ancho para reducir el ruido.</translation>
</message>
<message>
<source>The logarithms of the bands were compared.</source>
<translation>Se compararon los logaritmos de las bandas.</translation>
</message>
<message>
<source>Give an extent or a mask.</source>
<translation>Indique una extensión o una máscara.</translation>
</message>
<message>
<source>The last date is before the first.</source>
<translation>La última fecha es anterior a la primera.</translation>
</message>
<message>
<source>The area is empty, off the Earth or across 180° of longitude. Check its CRS.</source>
<translation>El área está vacía, queda fuera de la Tierra o cruza los 180° de longitud. Revise su SRC.</translation>
</message>
<message>
<source>The area has {:,.0f} km², and the limit is {:,}. Choose less.</source>
<translation>El área tiene {:,.0f} km², y el límite es {:,}. Elija una menor.</translation>
</message>
<message>
<source>Fetching about {:,.0f} MB of {:,} scenes.</source>
<translation>Descargando unos {:,.0f} MB de {:,} escenas.</translation>
</message>
<message>
<source>That would be {:,.0f} GB of pixels, and the limit is {:,.0f}. Choose a smaller area, fewer dates or fewer bands.</source>
<translation>Serían {:,.0f} GB de píxeles, y el límite es {:,.0f}. Elija un área menor, menos fechas o menos bandas.</translation>
</message>
<message>
<source>The catalogue does not say how the numbers of '{}' become reflectance. Give the scale and the offset.</source>
<translation>El catálogo no indica cómo se convierten en reflectancia los números de '{}'. Indique la escala y el desplazamiento.</translation>
</message>
<message>
<source>No clouds are masked on these dates: {}.</source>
<translation>No se enmascaran las nubes en estas fechas: {}.</translation>
</message>
<message>
<source>The scene '{}' lacks its band {}.</source>
<translation>A la escena '{}' le falta la banda {}.</translation>
</message>
<message>
<source>'{}' has lost its offset already, whatever its catalogue says.</source>
<translation>A '{}' ya se le quitó el desplazamiento, diga lo que diga su catálogo.</translation>
</message>
<message>
<source>The scene '{}' has no spectral bands as GeoTIFFs.</source>
<translation>La escena '{}' no tiene bandas espectrales en GeoTIFF.</translation>
</message>
<message>
<source>The scene '{}' gives no web address (http or https) for '{}', so it is not read.</source>
<translation>La escena '{}' no da una dirección web (http o https) para '{}', así que no se lee.</translation>
</message>
<message>
<source>{} cannot be reached, or does not send a whole GeoTIFF.</source>
<translation>No se puede acceder a {}, o no envía un GeoTIFF completo.</translation>
</message>
<message>
<source>Cannot fetch {}. {}</source>
<translation>No se puede descargar {}. {}</translation>
</message>
<message>
<source>'{}' is not a plain GeoTIFF with a CRS.</source>
<translation>'{}' no es un GeoTIFF simple con SRC.</translation>
</message>
<message>
<source>Give the catalogue of '{}', or choose from: {}.</source>
<translation>Indique el catálogo de '{}', o elija entre: {}.</translation>
</message>
<message>
<source>Over {:,} scenes match. Choose a smaller area or fewer dates.</source>
<translation>Coinciden más de {:,} escenas. Elija un área menor o menos fechas.</translation>
</message>
<message>
<source>'{}' has no scene of this area from {} to {}.</source>
<translation>'{}' no tiene ninguna escena de esta área del {} al {}.</translation>
</message>
<message>
<source>Choose a collection of '{}': {}.</source>
<translation>Elija una colección de '{}': {}.</translation>
</message>
<message>
<source>Cannot read the outline of a scene</source>
<translation>No se puede leer el contorno de una escena</translation>
</message>
<message>
<source>That is the address of one collection. Give the catalogue's.</source>
<translation>Esa es la dirección de una colección. Indique la del catálogo.</translation>
</message>
<message>
<source>Even the clearest scene has {:.0f}% cloud. Allow more cloud.</source>
<translation>Incluso la escena más despejada tiene un {:.0f}% de nubes. Permita más nubosidad.</translation>
</message>
<message>
<source>'{}' is not a STAC API or a valid collection of items.</source>
<translation>'{}' no es una API STAC ni una colección de ítems válida.</translation>
</message>
<message>
<source>'{}' is no web address, file or STAC connection of QGIS.</source>
<translation>'{}' no es una dirección web, un archivo ni una conexión STAC de QGIS.</translation>
</message>
<message>
<source>Unlike any sample: a missing class, or a new kind of one.</source>
<translation>Distinto de todas las muestras: una clase que falta, o una variante nueva de alguna.</translation>
</message>
<message>
<source>Could be {} or {}.</source>
<translation>Podría ser {} o {}.</translation>
</message>
<message>
<source>The chance that a class stays: {}.</source>
<translation>Probabilidad de que una clase permanezca: {}.</translation>
</message>
<message>
<source>'{}' has the class '{}', which is none of {}.</source>
<translation>'{}' tiene la clase '{}', que no es ninguna de estas: {}.</translation>
</message>
<message>
<source>Of {:,} pixels, {:,} changed class and {:,} were carried on.</source>
<translation>De {:,} píxeles, {:,} cambiaron de clase y {:,} se mantuvieron de la fecha anterior.</translation>
</message>
<message>
<source>The bands of '{}' have no names, so they are classes 1, 2 and so on.</source>
<translation>Las bandas de '{}' no tienen nombre, así que son las clases 1, 2, etc.</translation>
</message>
<message>
<source>The transitions are those of {}.</source>
<translation>Las transiciones son las de {}.</translation>
</message>
<message>
<source>By '{}', these classes never stay as they are: {}.</source>
<translation>Según '{}', estas clases nunca permanecen igual: {}.</translation>
</message>
<message>
<source>There is nothing to map: both dates are nodata everywhere.</source>
<translation>No hay nada que cartografiar: ninguna de las dos fechas tiene datos.</translation>
</message>
<message>
<source>There is only one class, and so nothing to update.</source>
<translation>Solo hay una clase, así que no hay nada que actualizar.</translation>
</message>
<message>
<source>given threshold</source>
<translation>umbral indicado</translation>
</message>
<message>
<source>Water in '{}': {}.</source>
<translation>Agua en '{}': {}.</translation>
</message>
<message>
<source>Water is above {:.4g}.</source>
<translation>Es agua lo que supera {:.4g}.</translation>
</message>
<message>
<source>Index: {}. Rule: {}.</source>
<translation>Índice: {}. Regla: {}.</translation>
</message>
<message>
<source>Water: {:,} pixels{}, {:.1%}.</source>
<translation>Agua: {:,} píxeles{}, {:.1%}.</translation>
</message>
<message>
<source>It needs land as well.</source>
<translation>También necesita tierra.</translation>
</message>
<message>
<source>Give the water class.</source>
<translation>Indique la clase de agua.</translation>
</message>
<message>
<source>Water and land cannot be told apart in '{}' ({}). {}</source>
<translation>No se puede distinguir el agua de la tierra en '{}' ({}). {}</translation>
</message>
<message>
<source>Only the rule '{}' uses training samples. Choose it and give them, or neither.</source>
<translation>Solo la regla '{}' usa muestras de entrenamiento. Elíjala e indíquelas, o no haga ninguna de las dos cosas.</translation>
</message>
<message>
<source>Zero means little in digital numbers. Otsu's threshold is safer.</source>
<translation>El cero significa poco en niveles digitales. El umbral de Otsu es más seguro.</translation>
</message>
<message>
<source>The scale of '{}' is unknown, so snow cannot be told from water in it. Choose the sensor, or give the reflectance scale: 0.0001 for reflectance times 10,000.</source>
<translation>Se desconoce la escala de '{}', así que no se puede distinguir la nieve del agua. Elija el sensor, o indique la escala de la reflectancia: 0.0001 para la reflectancia por 10 000.</translation>
</message>
<message>
<source>There is nothing to map: every pixel is masked or is nodata.</source>
<translation>No hay nada que cartografiar: todos los píxeles están enmascarados o sin datos.</translation>
</message>
<message>
<source>'{}' needs water and land on valid pixels of the scene.</source>
<translation>'{}' necesita agua y tierra en píxeles válidos de la escena.</translation>
</message>
<message>
<source>In digital numbers without a short-wave band, a town and muddy water can have the same spectrum. Check the result, and use nearest neighbours if they are confused.</source>
<translation>En niveles digitales y sin banda de onda corta, una zona urbana y el agua turbia pueden tener el mismo espectro. Revise el resultado y use vecinos más cercanos si se confunden.</translation>
</message>
<message>
<source>Nearest neighbours needs training samples: the reference is too small to split.</source>
<translation>La regla de vecinos más cercanos necesita muestras de entrenamiento: la referencia es demasiado pequeña para dividirla.</translation>
</message>
<message>
<source>Reference pixels: {:,}. {}</source>
<translation>Píxeles de referencia: {:,}. {}</translation>
</message>
<message>
<source>Best: {} by {}, {:.1%}.</source>
<translation>Mejor: {} con {}, {:.1%}.</translation>
</message>
<message>
<source>Nearest neighbours learnt from '{}'.</source>
<translation>La regla de vecinos más cercanos aprendió de '{}'.</translation>
</message>
<message>
<source>Nearest neighbours learnt from one colour of a {}-pixel checkerboard over the reference, and was judged on the other, both ways round.</source>
<translation>La regla de vecinos más cercanos aprendió de un color de un damero con casillas de {} píxeles sobre la referencia y se evaluó con el otro, en ambos sentidos.</translation>
</message>
<message>
<source>'{}' is finer than the scene, and is aggregated by cover.</source>
<translation>'{}' tiene más resolución que la escena y se agrega por cobertura.</translation>
</message>
<message>
<source>zero</source>
<translation>cero</translation>
</message>
<message>
<source>Otsu's first cut did not part water from land, so it was repeated on one side.</source>
<translation>El primer corte de Otsu no separó el agua de la tierra, así que se repitió en uno de los lados.</translation>
</message>
<message>
<source>No cut parts water from land: the scene seems to be all water.</source>
<translation>Ningún corte separa el agua de la tierra: la escena parece ser toda de agua.</translation>
</message>
<message>
<source>No cut parts water from land: the scene seems to be dry.</source>
<translation>Ningún corte separa el agua de la tierra: la escena parece estar seca.</translation>
</message>
<message>
<source>Cannot reach {} ({}). Check your connection and proxy.</source>
<translation>No se puede acceder a {} ({}). Revise su conexión y su proxy.</translation>
</message>
<message>
<source>{} is busy or out of order (HTTP {}). Try again later.</source>
<translation>{} está ocupado o fuera de servicio (HTTP {}). Inténtelo más tarde.</translation>
</message>
<message>
<source>{} does not have what was asked for (HTTP {}).</source>
<translation>{} no tiene lo que se pidió (HTTP {}).</translation>
</message>
<message>
<source>{} refuses access (HTTP {}). Check your login.</source>
<translation>{} deniega el acceso (HTTP {}). Revise sus credenciales.</translation>
</message>
<message>
<source>{} did not answer with JSON. Check the address.</source>
<translation>{} no respondió con JSON. Revise la dirección.</translation>
</message>
<message>
<source>'{}' is not a safe web address.</source>
<translation>'{}' no es una dirección web segura.</translation>
</message>
<message>
<source>Expected a path or a QGIS layer, not {}.</source>
<translation>Se esperaba una ruta o una capa de QGIS, no {}.</translation>
</message>
<message>
<source>'{}' is not a raster layer that QGIS can open.</source>
<translation>'{}' no es una capa ráster que QGIS pueda abrir.</translation>
</message>
<message>
<source>'{}' is a web or virtual layer ({}), not a raster file. Save the area you need as a GeoTIFF with Export &gt; Save As, and use that.</source>
<translation>'{}' es una capa web o virtual ({}), no un archivo ráster. Guarde el área que necesita como GeoTIFF con Exportar &gt; Guardar como, y use ese archivo.</translation>
</message>
<message>
<source>'{}' is not a vector layer that QGIS can open.</source>
<translation>'{}' no es una capa vectorial que QGIS pueda abrir.</translation>
</message>
<message>
<source>'{}' is damaged or incomplete. Copy or export it again. {}</source>
<translation>'{}' está dañado o incompleto. Vuelva a copiarlo o exportarlo. {}</translation>
</message>
<message>
<source>Classify, smooth and assess</source>
<translation>Clasificar, suavizar y evaluar</translation>
</message>
<message>
<source>Compare two classifiers</source>
<translation>Comparar dos clasificadores</translation>
</message>
<message>
<source>Two-date change</source>
<translation>Cambio entre dos fechas</translation>
</message>
<message>
<source>A cloudy year (simulated)</source>
<translation>Un año nuboso (simulado)</translation>
</message>
<message>
<source>Spectracover examples</source>
<translation>Ejemplos de Spectracover</translation>
</message>
<message>
<source>Example scene for the tutorial</source>
<translation>Escena de ejemplo para el tutorial</translation>
</message>
<message>
<source>Processing models</source>
<translation>Modelos de Procesos</translation>
</message>
<message>
<source>QGIS is set to use a SOCKS proxy. Only HTTP proxies can be used.</source>
<translation>QGIS está configurado para usar un proxy SOCKS. Solo se pueden usar proxies HTTP.</translation>
</message>
<message>
<source>The output '{}' is open for editing. Close it, or choose another name.</source>
<translation>La salida '{}' está abierta para edición. Ciérrela, o elija otro nombre.</translation>
</message>
<message>
<source>The output is open for editing as the layer '{}'. Stop editing it, or choose another name.</source>
<translation>La salida está abierta para edición como la capa '{}'. Deje de editarla, o elija otro nombre.</translation>
</message>
<message>
<source>Label any points that lack a true class, then press Assess.</source>
<translation>Etiquete los puntos que no tengan clase verdadera y pulse Evaluar.</translation>
</message>
<message>
<source>{} points are ready to label.</source>
<translation>Hay {} puntos listos para etiquetar.</translation>
</message>
<message>
<source>User's accuracy: how much of what the map calls this class really is it</source>
<translation>Exactitud del usuario: cuánto de lo que el mapa asigna a esta clase lo es realmente</translation>
</message>
<message>
<source>Producer's accuracy: how much of the real class the map found</source>
<translation>Exactitud del productor: cuánto de la clase real encontró el mapa</translation>
</message>
<message>
<source>Districts, for each of which the report gives areas and accuracies</source>
<translation>Distritos, para cada uno de los cuales el informe da áreas y exactitudes</translation>
</message>
<message>
<source>The field with the zones' names</source>
<translation>El campo con los nombres de las zonas</translation>
</message>
<message>
<source>New…</source>
<translation>Nueva…</translation>
</message>
<message>
<source>Draw random points on the map</source>
<translation>Extraer puntos aleatorios del mapa</translation>
</message>
<message>
<source>Label the points</source>
<translation>Etiquetar los puntos</translation>
</message>
<message>
<source>Assess</source>
<translation>Evaluar</translation>
</message>
<message>
<source>Pair…</source>
<translation>Emparejar…</translation>
</message>
<message>
<source>Say which class of the reference each class of the map counts as</source>
<translation>Indicar a qué clase de la referencia equivale cada clase del mapa</translation>
</message>
<message>
<source>Open the report</source>
<translation>Abrir el informe</translation>
</message>
<message>
<source>Make a map in the earlier steps, or choose one from any program.</source>
<translation>Cree un mapa en los pasos anteriores o elija uno de cualquier programa.</translation>
</message>
<message>
<source>Press New to draw a random sample, or choose reference data of your own.</source>
<translation>Pulse Nueva para extraer una muestra aleatoria o elija sus propios datos de referencia.</translation>
</message>
<message>
<source>Choose the field with the true class, or label the points into a new one.</source>
<translation>Elija el campo con la clase verdadera o etiquete los puntos en uno nuevo.</translation>
</message>
<message>
<source>The map agrees with {}% of the reference ({:.0%} interval: {} to {}).</source>
<translation>El mapa coincide con el {}% de la referencia (intervalo del {:.0%}: de {} a {}).</translation>
</message>
<message>
<source>Overall accuracy {}% ({:.0%} interval: {} to {}).</source>
<translation>Exactitud global del {}% (intervalo del {:.0%}: de {} a {}).</translation>
</message>
<message>
<source>Reference pixels: {:,}.</source>
<translation>Píxeles de referencia: {:,}.</translation>
</message>
<message>
<source>Reference points: {:,}.</source>
<translation>Puntos de referencia: {:,}.</translation>
</message>
<message>
<source>Rows are the map, columns the reference. Click a cell to see it.</source>
<translation>Las filas son el mapa; las columnas, la referencia. Haga clic en una celda para verla.</translation>
</message>
<message>
<source>Mapped as {}, really {}: {} selected.</source>
<translation>En el mapa {}, en realidad {}: {} en la selección.</translation>
</message>
<message>
<source>True class</source>
<translation>Clase verdadera</translation>
</message>
<message>
<source>The classes are paired as you confirmed.</source>
<translation>Las clases están emparejadas como usted confirmó.</translation>
</message>
<message>
<source>Zones in the report: {:,}.</source>
<translation>Zonas en el informe: {:,}.</translation>
</message>
<message>
<source>Right %</source>
<translation>Acierto %</translation>
</message>
<message>
<source>Found %</source>
<translation>Hallado %</translation>
</message>
<message>
<source>That place lies outside the layer's CRS.</source>
<translation>Ese lugar queda fuera del SRC de la capa.</translation>
</message>
<message>
<source>Add class</source>
<translation>Añadir clase</translation>
</message>
<message>
<source>Recolour class</source>
<translation>Cambiar color de clase</translation>
</message>
<message>
<source>Rename class</source>
<translation>Renombrar clase</translation>
</message>
<message>
<source>Change code</source>
<translation>Cambiar código</translation>
</message>
<message>
<source>Change group</source>
<translation>Cambiar macroclase</translation>
</message>
<message>
<source>Forget former names</source>
<translation>Olvidar nombres anteriores</translation>
</message>
<message>
<source>Use a scheme</source>
<translation>Usar un esquema</translation>
</message>
<message>
<source>Merge classes</source>
<translation>Combinar clases</translation>
</message>
<message>
<source>A class needs a name.</source>
<translation>La clase necesita un nombre.</translation>
</message>
<message>
<source>There is already a class '{}'.</source>
<translation>Ya existe una clase '{}'.</translation>
</message>
<message>
<source>Delete class</source>
<translation>Eliminar clase</translation>
</message>
<message>
<source>Delete sample</source>
<translation>Eliminar muestra</translation>
</message>
<message>
<source>Add sample</source>
<translation>Añadir muestra</translation>
</message>
<message>
<source>Reassign sample</source>
<translation>Reasignar muestra</translation>
</message>
<message>
<source>Regrow sample</source>
<translation>Volver a expandir muestra</translation>
</message>
<message>
<source>The field '{}' is virtual or joined, so it cannot store a class. Choose the field that it comes from, or export the layer to a GeoPackage.</source>
<translation>El campo '{}' es virtual o procede de una unión, así que no puede guardar una clase. Elija el campo del que procede o exporte la capa a un GeoPackage.</translation>
</message>
<message>
<source>'{}' cannot be edited. Export it to a GeoPackage, and use that.</source>
<translation>'{}' no se puede editar. Expórtela a un GeoPackage y use ese archivo.</translation>
</message>
<message>
<source>The field '{}' holds only {} characters. Choose a shorter name or code.</source>
<translation>El campo '{}' solo admite {} caracteres. Elija un nombre o código más corto.</translation>
</message>
<message>
<source>'{}' does not take new features.</source>
<translation>'{}' no admite nuevos objetos espaciales.</translation>
</message>
<message>
<source>The field '{}' cannot be edited.</source>
<translation>El campo '{}' no se puede editar.</translation>
</message>
<message>
<source>{}: {:.0%} right when held out, {:.0%} taken for {}.</source>
<translation>{}: {:.0%} de acierto en muestras reservadas, {:.0%} confundido con {}.</translation>
</message>
<message>
<source>{}: {:.0%} right when held out.</source>
<translation>{}: {:.0%} de acierto en muestras reservadas.</translation>
</message>
<message>
<source>No.</source>
<translation>N.º</translation>
</message>
<message>
<source>Right</source>
<translation>Acierto</translation>
</message>
<message>
<source>The number of samples</source>
<translation>El número de muestras</translation>
</message>
<message>
<source>Mapped rightly while held out of training</source>
<translation>Bien clasificado al reservarlo fuera del entrenamiento</translation>
</message>
<message>
<source>What it is most often mistaken for</source>
<translation>Con qué se confunde más a menudo</translation>
</message>
<message>
<source>Method: {}, without context or smoothing.</source>
<translation>Método: {}, sin contexto ni suavizado.</translation>
</message>
<message>
<source>Samples that look like another class: {}</source>
<translation>Muestras que parecen de otra clase: {}</translation>
</message>
<message>
<source>sample {}</source>
<translation>muestra {}</translation>
</message>
<message>
<source>new</source>
<translation>nueva</translation>
</message>
<message>
<source>{}: looks like {}</source>
<translation>{}: parece {}</translation>
</message>
<message>
<source>Its samples are all in one place, which flatters this figure.</source>
<translation>Todas sus muestras están en un mismo lugar, lo que infla esta cifra.</translation>
</message>
<message>
<source>Tables of classes (*.csv *.tsv *.txt)</source>
<translation>Tablas de clases (*.csv *.tsv *.txt)</translation>
</message>
<message>
<source>Delete the selected class, sample or group</source>
<translation>Eliminar la clase, muestra o macroclase seleccionada</translation>
</message>
<message>
<source>Add a class</source>
<translation>Añadir una clase</translation>
</message>
<message>
<source>Rename the class</source>
<translation>Renombrar la clase</translation>
</message>
<message>
<source>Change its code</source>
<translation>Cambiar su código</translation>
</message>
<message>
<source>Change its colour</source>
<translation>Cambiar su color</translation>
</message>
<message>
<source>Put it in a group</source>
<translation>Ponerla en una macroclase</translation>
</message>
<message>
<source>Merge it into another</source>
<translation>Combinarla con otra</translation>
</message>
<message>
<source>Undo</source>
<translation>Deshacer</translation>
</message>
<message>
<source>Save the layer's edits</source>
<translation>Guardar los cambios de la capa</translation>
</message>
<message>
<source>Name</source>
<translation>Nombre</translation>
</message>
<message>
<source>Rename</source>
<translation>Renombrar</translation>
</message>
<message>
<source>Change the code</source>
<translation>Cambiar el código</translation>
</message>
<message>
<source>Its value in the map</source>
<translation>Su valor en el mapa</translation>
</message>
<message>
<source>Train it apart, and map it as (choose, type a new name, or leave empty)</source>
<translation>Entrenarla por separado y cartografiarla como (elija, escriba un nombre nuevo o deje vacío)</translation>
</message>
<message>
<source>Give its samples to</source>
<translation>Pasar sus muestras a</translation>
</message>
<message>
<source>Scheme</source>
<translation>Esquema</translation>
</message>
<message>
<source>Use a published list of classes, or load or save your own</source>
<translation>Usar una lista de clases publicada, o cargar o guardar una propia</translation>
</message>
<message>
<source>Load from a table…</source>
<translation>Cargar de una tabla…</translation>
</message>
<message>
<source>Save as a table…</source>
<translation>Guardar como tabla…</translation>
</message>
<message>
<source>Take groups from a field…</source>
<translation>Tomar macroclases de un campo…</translation>
</message>
<message>
<source>Load a scheme</source>
<translation>Cargar un esquema</translation>
</message>
<message>
<source>Save the scheme</source>
<translation>Guardar el esquema</translation>
</message>
<message>
<source>Take groups from a field</source>
<translation>Tomar macroclases de un campo</translation>
</message>
<message>
<source>The scheme lacks these classes, which keep their samples but may have new codes: {}. Merge each into one of its classes, or choose that as its group.</source>
<translation>El esquema no tiene estas clases, que conservan sus muestras pero pueden tener códigos nuevos: {}. Combine cada una con una clase del esquema, o elija esta como su macroclase.</translation>
</message>
<message>
<source>There are no classes to save.</source>
<translation>No hay clases que guardar.</translation>
</message>
<message>
<source>The layer has no samples to take groups from.</source>
<translation>La capa no tiene muestras de las que tomar macroclases.</translation>
</message>
<message>
<source>Groups</source>
<translation>Macroclases</translation>
</message>
<message>
<source>Deleted '{}'. Undo brings it back.</source>
<translation>Se eliminó '{}'. Deshacer la recupera.</translation>
</message>
<message>
<source>The map shows</source>
<translation>El mapa muestra</translation>
</message>
<message>
<source>The map is ready. Refine it in step 4, or assess it in step 5.</source>
<translation>El mapa está listo. Refínelo en el paso 4 o evalúelo en el paso 5.</translation>
</message>
<message>
<source>Map the whole image, in the background</source>
<translation>Clasificar toda la imagen, en segundo plano</translation>
</message>
<message>
<source>Save model…</source>
<translation>Guardar modelo…</translation>
</message>
<message>
<source>Keep the model of the last map</source>
<translation>Conservar el modelo del último mapa</translation>
</message>
<message>
<source>Load model…</source>
<translation>Cargar modelo…</translation>
</message>
<message>
<source>Map with a saved model</source>
<translation>Clasificar con un modelo guardado</translation>
</message>
<message>
<source>Copy as Python</source>
<translation>Copiar como Python</translation>
</message>
<message>
<source>Open the report of the last run</source>
<translation>Abrir el informe de la última ejecución</translation>
</message>
<message>
<source>Without a folder, it goes to {}</source>
<translation>Sin carpeta, se guarda en {}</translation>
</message>
<message>
<source>First choose training samples and their class field, in step 2.</source>
<translation>Elija primero las muestras de entrenamiento y su campo de clase, en el paso 2.</translation>
</message>
<message>
<source>Copied. Paste it into the Python console.</source>
<translation>Copiado. Péguelo en la consola de Python.</translation>
</message>
<message>
<source>Save the model</source>
<translation>Guardar el modelo</translation>
</message>
<message>
<source>Load a model</source>
<translation>Cargar un modelo</translation>
</message>
<message>
<source>First choose the imagery, in step 1.</source>
<translation>Elija primero las imágenes, en el paso 1.</translation>
</message>
<message>
<source>The method needs a package: see step 3.</source>
<translation>El método necesita un paquete: vea el paso 3.</translation>
</message>
<message>
<source>Saved model: {}</source>
<translation>Modelo guardado: {}</translation>
</message>
<message>
<source>Map file</source>
<translation>Archivo del mapa</translation>
</message>
<message>
<source>The preview waits for samples.</source>
<translation>La vista previa necesita muestras.</translation>
</message>
<message>
<source>Plants show red</source>
<translation>La vegetación se ve roja</translation>
</message>
<message>
<source>Natural colour</source>
<translation>Color natural</translation>
</message>
<message>
<source>False colour</source>
<translation>Falso color</translation>
</message>
<message>
<source>Show any three bands, or one band or index</source>
<translation>Mostrar tres bandas cualesquiera, o una banda o un índice</translation>
</message>
<message>
<source>Show</source>
<translation>Mostrar</translation>
</message>
<message>
<source>Red</source>
<translation>Rojo</translation>
</message>
<message>
<source>Green</source>
<translation>Verde</translation>
</message>
<message>
<source>Blue</source>
<translation>Azul</translation>
</message>
<message>
<source>Three bands in colour</source>
<translation>Tres bandas en color</translation>
</message>
<message>
<source>Colour view</source>
<translation>Vista en color</translation>
</message>
<message>
<source>it cannot be edited.</source>
<translation>no se puede editar.</translation>
</message>
<message>
<source>Cannot save to '{}': {}</source>
<translation>No se puede guardar en '{}': {}</translation>
</message>
<message>
<source>First choose the right class, or type the name of a new one.</source>
<translation>Elija primero la clase correcta, o escriba el nombre de una nueva.</translation>
</message>
<message>
<source>That patch is {}, so it stays.</source>
<translation>Esa mancha es {}, así que no cambia.</translation>
</message>
<message>
<source>This patch is very large, so only its part round the click was corrected. Click the rest, or draw round it with a class to replace.</source>
<translation>Esta mancha es muy grande, así que solo se corrigió la parte en torno al clic. Haga clic en el resto, o dibuje a su alrededor con una clase que reemplazar.</translation>
</message>
<message>
<source>Make an image without clouds from the ticked dates</source>
<translation>Crear una imagen sin nubes con las fechas marcadas</translation>
</message>
<message>
<source>Cloud</source>
<translation>Nubes</translation>
</message>
<message>
<source>The share of the study area, or of the image, that is masked on that date</source>
<translation>La proporción del área de estudio, o de la imagen, enmascarada en esa fecha</translation>
</message>
<message>
<source>Composite…</source>
<translation>Compuesto…</translation>
</message>
<message>
<source>Use it as the imagery</source>
<translation>Usarlo como las imágenes de trabajo</translation>
</message>
<message>
<source>Click one to see it.</source>
<translation>Haga clic en una para verla.</translation>
</message>
<message>
<source>Refine</source>
<translation>Refinar</translation>
</message>
<message>
<source>Its files are in {}</source>
<translation>Sus archivos están en {}</translation>
</message>
<message>
<source>One clear image</source>
<translation>Una imagen despejada</translation>
</message>
<message>
<source>One for each month</source>
<translation>Una por mes</translation>
</message>
<message>
<source>One for each season</source>
<translation>Una por estación</translation>
</message>
<message>
<source>Open saved STAC items</source>
<translation>Abrir ítems STAC guardados</translation>
</message>
<message>
<source>Its id, if there are several</source>
<translation>Su id, si hay varias</translation>
</message>
<message>
<source>The map's view</source>
<translation>La vista del mapa</translation>
</message>
<message>
<source>Search</source>
<translation>Buscar</translation>
</message>
<message>
<source>The share of the area that is not seen clearly</source>
<translation>La proporción del área que no se ve despejada</translation>
</message>
<message>
<source>Every date</source>
<translation>Todas las fechas</translation>
</message>
<message>
<source>Fetch</source>
<translation>Descargar</translation>
</message>
<message>
<source>Back</source>
<translation>Atrás</translation>
</message>
<message>
<source>Source</source>
<translation>Fuente</translation>
</message>
<message>
<source>Area</source>
<translation>Área</translation>
</message>
<message>
<source>Add a background map and zoom to your area, or choose polygons.</source>
<translation>Añada un mapa de fondo y acérquese a su área, o elija polígonos.</translation>
</message>
<message>
<source>{} of {} dates, about {} MB to fetch.</source>
<translation>{} de {} fechas, unos {} MB por descargar.</translation>
</message>
<message>
<source>Search lists the dates, with the clouds over your area. It uses the internet.</source>
<translation>Buscar enumera las fechas, con las nubes sobre su área. Usa internet.</translation>
</message>
<message>
<source>The accuracy of this map has not been assessed.</source>
<translation>No se ha evaluado la exactitud de este mapa.</translation>
</message>
<message>
<source>Save a page with the map, its title, legend, scale bar and accuracy</source>
<translation>Guardar una página con el mapa, su título, leyenda, barra de escala y exactitud</translation>
</message>
<message>
<source>Open that page in the layout designer, to change it</source>
<translation>Abrir esa página en el diseñador de composiciones, para modificarla</translation>
</message>
<message>
<source>The reference is not known to be a random sample of the whole map.</source>
<translation>No consta que la referencia sea una muestra aleatoria de todo el mapa.</translation>
</message>
<message>
<source>Save each class's area as a table</source>
<translation>Guardar el área de cada clase en una tabla</translation>
</message>
<message>
<source>Save each patch as a polygon</source>
<translation>Guardar cada mancha como un polígono</translation>
</message>
<message>
<source>PDF…</source>
<translation>PDF…</translation>
</message>
<message>
<source>Layout…</source>
<translation>Composición…</translation>
</message>
<message>
<source>Land cover</source>
<translation>Cobertura del suelo</translation>
</message>
<message>
<source>Print the map</source>
<translation>Imprimir el mapa</translation>
</message>
<message>
<source>Title</source>
<translation>Título</translation>
</message>
<message>
<source>Created {}</source>
<translation>Se creó {}</translation>
</message>
<message>
<source>The accuracy report warns about the sample.</source>
<translation>El informe de exactitud tiene advertencias sobre la muestra.</translation>
</message>
<message>
<source>'{}' is not drawn by class, so it has no legend. Press Write the map for a copy that is.</source>
<translation>'{}' no se dibuja por clases, así que no tiene leyenda. Pulse Escribir el mapa para obtener una copia que sí la tenga.</translation>
</message>
<message>
<source>Open an image, its band files, several dates, or a Landsat or Sentinel-2 download</source>
<translation>Abrir una imagen, sus archivos de banda, varias fechas o una descarga de Landsat o Sentinel-2</translation>
</message>
<message>
<source>The imagery is ready, and '{}' beside it lists its scenes. Credit: {}.</source>
<translation>Las imágenes están listas, y junto a ellas '{}' enumera sus escenas. Créditos: {}.</translation>
</message>
<message>
<source>Stack further layers, such as other bands</source>
<translation>Apilar más capas, como otras bandas</translation>
</message>
<message>
<source>{} of {} bands, {}.</source>
<translation>{} de {} bandas, {}.</translation>
</message>
<message>
<source>The composite is ready. Pixels with no clear date: {:,}.</source>
<translation>El compuesto está listo. Píxeles sin ninguna fecha despejada: {:,}.</translation>
</message>
<message>
<source>Find imagery…</source>
<translation>Buscar imágenes…</translation>
</message>
<message>
<source>Open a folder of dates</source>
<translation>Abrir una carpeta de fechas</translation>
</message>
<message>
<source>More layers</source>
<translation>Más capas</translation>
</message>
<message>
<source>Move the band up</source>
<translation>Subir la banda</translation>
</message>
<message>
<source>Move the band down</source>
<translation>Bajar la banda</translation>
</message>
<message>
<source>Adds elevation, slope and aspect to what is classified</source>
<translation>Añade elevación, pendiente y orientación a lo que se clasifica</translation>
</message>
<message>
<source>Choose the image to classify, or open it, its band files or its download.</source>
<translation>Elija la imagen que va a clasificar, o abra la imagen, sus archivos de bandas o su descarga.</translation>
</message>
<message>
<source>{} of {} dates, {} of {} bands, {}.</source>
<translation>{} de {} fechas, {} de {} bandas, {}.</translation>
</message>
<message>
<source>The ticked bands allow none. If they are unknown, choose the sensor.</source>
<translation>Las bandas marcadas no permiten ninguno. Si no se reconocen, elija el sensor.</translation>
</message>
<message>
<source>Image, band files or download</source>
<translation>Imagen, archivos de bandas o descarga</translation>
</message>
<message>
<source>The bands are stacked as one layer. It reads their files, so keep those.</source>
<translation>Las bandas están apiladas en una sola capa. Esta lee sus archivos, así que consérvelos.</translation>
</message>
<message>
<source>Cannot open '{}' as a raster.</source>
<translation>No se puede abrir '{}' como ráster.</translation>
</message>
<message>
<source>Shows</source>
<translation>Región</translation>
</message>
<message>
<source>Image</source>
<translation>Imagen</translation>
</message>
<message>
<source>Open…</source>
<translation>Abrir…</translation>
</message>
<message>
<source>Study area</source>
<translation>Área de estudio</translation>
</message>
<message>
<source>Tick at least one date.</source>
<translation>Marque al menos una fecha.</translation>
</message>
<message>
<source>Tick at least one band.</source>
<translation>Marque al menos una banda.</translation>
</message>
<message>
<source>Folder of dates</source>
<translation>Carpeta de fechas</translation>
</message>
<message>
<source>The project has no other raster</source>
<translation>El proyecto no tiene otro ráster</translation>
</message>
<message>
<source>Interpreters</source>
<translation>Intérpretes</translation>
</message>
<message>
<source>Export a blind copy…</source>
<translation>Exportar una copia ciega…</translation>
</message>
<message>
<source>Join answers…</source>
<translation>Unir respuestas…</translation>
</message>
<message>
<source>Compare interpreters…</source>
<translation>Comparar intérpretes…</translation>
</message>
<message>
<source>The blind copy is {}</source>
<translation>La copia ciega es {}</translation>
</message>
<message>
<source>Points with a label: {:,}.</source>
<translation>Puntos con etiqueta: {:,}.</translation>
</message>
<message>
<source>Agreement {}% (95% interval: {} to {}).</source>
<translation>Acuerdo del {}% (intervalo del 95%: de {} a {}).</translation>
</message>
<message>
<source>Points to settle: {:,}. Press Label the points.</source>
<translation>Puntos por resolver: {:,}. Pulse Etiquetar los puntos.</translation>
</message>
<message>
<source>Unsure</source>
<translation>Dudoso</translation>
</message>
<message>
<source>Note</source>
<translation>Nota</translation>
</message>
<message>
<source>Tick it, then give your best label. That label is kept.</source>
<translation>Márquelo y luego asigne la etiqueta que mejor le parezca. Esa etiqueta se conserva.</translation>
</message>
<message>
<source>Label mixed pixels from sub-samples</source>
<translation>Etiquetar píxeles mixtos con submuestras</translation>
</message>
<message>
<source>For finer imagery. Points are added until the label is clear.</source>
<translation>Para imágenes más finas. Se añaden puntos hasta que la etiqueta queda clara.</translation>
</message>
<message>
<source>The commonest class wins</source>
<translation>Gana la clase más frecuente</translation>
</message>
<message>
<source>{} wins from a cover of</source>
<translation>Gana {} si cubre al menos</translation>
</message>
<message>
<source>Point {}: {}</source>
<translation>Punto {}: {}</translation>
</message>
<message>
<source>{} sub-samples: {} leads, with {:.0%} confidence.</source>
<translation>{} submuestras: va ganando {}, con un {:.0%} de confianza.</translation>
</message>
<message>
<source>%v of %m labelled</source>
<translation>%v de %m etiquetados</translation>
</message>
<message>
<source>What is really there?</source>
<translation>¿Qué hay realmente?</translation>
</message>
<message>
<source>Key</source>
<translation>Tecla</translation>
</message>
<message>
<source>Compare dates</source>
<translation>Comparar fechas</translation>
</message>
<message>
<source>Images side by side, and the pixel's spectrum or time profile</source>
<translation>Imágenes lado a lado, y el espectro o el perfil temporal del píxel</translation>
</message>
<message>
<source>Other class…</source>
<translation>Otra clase…</translation>
</message>
<message>
<source>One that the map lacks</source>
<translation>Una que no está en el mapa</translation>
</message>
<message>
<source>Done</source>
<translation>Terminar</translation>
</message>
<message>
<source>Every label is already saved (Esc)</source>
<translation>Todas las etiquetas ya están guardadas (Esc)</translation>
</message>
<message>
<source>to settle</source>
<translation>por resolver</translation>
</message>
<message>
<source>not labelled</source>
<translation>sin etiquetar</translation>
</message>
<message>
<source>Another class</source>
<translation>Otra clase</translation>
</message>
<message>
<source>Every point has a label. Press Done, then Assess, or go back to change one.</source>
<translation>Todos los puntos tienen etiqueta. Pulse Terminar y luego Evaluar, o retroceda para cambiar uno.</translation>
</message>
<message>
<source>The interpreters differ. {}.</source>
<translation>Los intérpretes discrepan. {}.</translation>
</message>
<message>
<source>Press the key of the outlined pixel's class.</source>
<translation>Pulse la tecla de la clase del píxel resaltado.</translation>
</message>
<message>
<source>Press the key of the class in the ring.</source>
<translation>Pulse la tecla de la clase que hay en el círculo.</translation>
</message>
<message>
<source>← Back</source>
<translation>← Atrás</translation>
</message>
<message>
<source>Skip →</source>
<translation>Omitir →</translation>
</message>
<message>
<source>That was the last point.</source>
<translation>Ese era el último punto.</translation>
</message>
<message>
<source>That point was changed elsewhere, so your answer was not stored. Labelling goes on at the first point without a label.</source>
<translation>Ese punto se modificó en otro lugar, así que su respuesta no se guardó. El etiquetado continúa en el primer punto sin etiqueta.</translation>
</message>
<message>
<source>So that no label can be lost, they go to a copy of the points: {}</source>
<translation>Para que no se pierda ninguna etiqueta, se guardan en una copia de los puntos: {}</translation>
</message>
<message>
<source>Save…</source>
<translation>Guardar…</translation>
</message>
<message>
<source>As PNG or SVG</source>
<translation>Como PNG o SVG</translation>
</message>
<message>
<source>Save the plot</source>
<translation>Guardar el gráfico</translation>
</message>
<message>
<source>Close</source>
<translation>Cerrar</translation>
</message>
<message>
<source>Cannot write '{}'.</source>
<translation>No se puede escribir '{}'.</translation>
</message>
<message>
<source>{} views</source>
<translation>{} vistas</translation>
</message>
<message>
<source>Spectrum</source>
<translation>Espectro</translation>
</message>
<message>
<source>{} ({:.0%} cloud)</source>
<translation>{} ({:.0%} de nubes)</translation>
</message>
<message>
<source>{} by date</source>
<translation>{} por fecha</translation>
</message>
<message>
<source>The size of the sample that was grown last</source>
<translation>El tamaño de la última muestra expandida</translation>
</message>
<message>
<source>Select a class in the table first, or add one.</source>
<translation>Seleccione primero una clase en la tabla, o añada una.</translation>
</message>
<message>
<source>Pixels: {:,}</source>
<translation>Píxeles: {:,}</translation>
</message>
<message>
<source>Copy</source>
<translation>Copiar</translation>
</message>
<message>
<source>None of these</source>
<translation>Ninguna de estas</translation>
</message>
<message>
<source>Pair the classes</source>
<translation>Emparejar las clases</translation>
</message>
<message>
<source>Classes that are paired count as the same. These pairs are suggestions: check each by what the classes mean, not by what gives the best accuracy.</source>
<translation>Las clases emparejadas cuentan como la misma. Estos pares son sugerencias: revise cada uno según lo que significan las clases, no según lo que dé la mejor exactitud.</translation>
</message>
<message>
<source>Class of the map</source>
<translation>Clase del mapa</translation>
</message>
<message>
<source>Counts as, in the reference</source>
<translation>En la referencia equivale a</translation>
</message>
<message>
<source>Class of the reference</source>
<translation>Clase de la referencia</translation>
</message>
<message>
<source>Counts as, in the map</source>
<translation>En el mapa equivale a</translation>
</message>
<message>
<source>Advanced</source>
<translation>Avanzado</translation>
</message>
<message>
<source>Click a date to see it in the last view.</source>
<translation>Haga clic en una fecha para verla en la última vista.</translation>
</message>
<message>
<source>Each class's mean and standard deviation. Dashes: the pixel under the cursor.</source>
<translation>Media y desviación estándar de cada clase. Línea discontinua: el píxel bajo el cursor.</translation>
</message>
<message>
<source>No samples yet</source>
<translation>Aún no hay muestras</translation>
</message>
<message>
<source>Training…</source>
<translation>Entrenando…</translation>
</message>
<message>
<source>Mapping…</source>
<translation>Clasificando…</translation>
</message>
<message>
<source>Training… {:.0f}%</source>
<translation>Entrenando… {:.0f}%</translation>
</message>
<message>
<source>The view is off the imagery.</source>
<translation>La vista está fuera de las imágenes.</translation>
</message>
<message>
<source>Hold this, or the {} key, to see under the preview</source>
<translation>Mantenga pulsado esto, o la tecla {}, para ver bajo la vista previa</translation>
</message>
<message>
<source>Classify the view, and again after every change</source>
<translation>Clasificar la vista, y de nuevo tras cada cambio</translation>
</message>
<message>
<source>Instead of the classes, show in yellow where the model hesitates between two</source>
<translation>En lugar de las clases, mostrar en amarillo dónde duda el modelo entre dos</translation>
</message>
<message>
<source>The preview's opacity</source>
<translation>La opacidad de la vista previa</translation>
</message>
<message>
<source>Preview</source>
<translation>Vista previa</translation>
</message>
<message>
<source>Doubt</source>
<translation>Duda</translation>
</message>
<message>
<source>Without samples: group the imagery's pixels with k-means, then name the groups</source>
<translation>Sin muestras: agrupar los píxeles de las imágenes con k-medias y luego nombrar los grupos</translation>
</message>
<message>
<source>Draw an area to correct: click its corners, then right-click</source>
<translation>Dibujar un área que corregir: haga clic en sus vértices y luego clic derecho</translation>
</message>
<message>
<source>Click a cluster or a class, to give it another class everywhere</source>
<translation>Haga clic en un grupo o una clase para darle otra clase en todo el mapa</translation>
</message>
<message>
<source>Save a new map with the smoothing and the corrections</source>
<translation>Guardar un mapa nuevo con el suavizado y las correcciones</translation>
</message>
<message>
<source>Write the map to assess it or hand it over.</source>
<translation>Escriba el mapa para evaluarlo o entregarlo.</translation>
</message>
<message>
<source>Choose or type the class that “{}” becomes.</source>
<translation>Elija o escriba la clase que pasa a tener “{}”.</translation>
</message>
<message>
<source>Find clusters…</source>
<translation>Buscar grupos…</translation>
</message>
<message>
<source>Open the PDF</source>
<translation>Abrir el PDF</translation>
</message>
<message>
<source>Click a patch to correct it</source>
<translation>Haga clic en una mancha para corregirla</translation>
</message>
<message>
<source>Undo the last correction</source>
<translation>Deshacer la última corrección</translation>
</message>
<message>
<source>Only pixels of this class change</source>
<translation>Solo cambian los píxeles de esta clase</translation>
</message>
<message>
<source>The right class. Type a name for a new one.</source>
<translation>La clase correcta. Escriba un nombre para crear una nueva.</translation>
</message>
<message>
<source>Choose or type</source>
<translation>Elija o escriba</translation>
</message>
<message>
<source>Each pixel takes the commonest class within this many pixels</source>
<translation>Cada píxel toma la clase más frecuente en un radio de tantos píxeles</translation>
</message>
<message>
<source>hectares</source>
<translation>hectáreas</translation>
</message>
<message>
<source>Show the view as it would be written, in place of the maps</source>
<translation>Mostrar la vista tal como se escribiría, en lugar de los mapas</translation>
</message>
<message>
<source>Write the map</source>
<translation>Escribir el mapa</translation>
</message>
<message>
<source>Any class</source>
<translation>Cualquier clase</translation>
</message>
<message>
<source>Make a map in step 3, or choose one. Without samples, find clusters.</source>
<translation>Cree un mapa en el paso 3 o elija uno. Sin muestras, busque grupos.</translation>
</message>
<message>
<source>Reading the map…</source>
<translation>Leyendo el mapa…</translation>
</message>
<message>
<source>Some corrections replace classes that this map lacks: {}.</source>
<translation>Algunas correcciones reemplazan clases que este mapa no tiene: {}.</translation>
</message>
<message>
<source>Clusters to name: {}. Double-click one to give it a class.</source>
<translation>Grupos por nombrar: {}. Haga doble clic en uno para darle una clase.</translation>
</message>
<message>
<source>Correct or smooth the map, or hand it over as it is.</source>
<translation>Corrija o suavice el mapa, o entréguelo tal como está.</translation>
</message>
<message>
<source>On the whole map</source>
<translation>En todo el mapa</translation>
</message>
<message>
<source>The map is written. Step 5 tells how accurate it is.</source>
<translation>El mapa está escrito. El paso 5 indica su exactitud.</translation>
</message>
<message>
<source>Click a cluster to give it a class.</source>
<translation>Haga clic en un grupo para darle una clase.</translation>
</message>
<message>
<source>becomes</source>
<translation>pasa a ser</translation>
</message>
<message>
<source>None</source>
<translation>Ninguno</translation>
</message>
<message>
<source>Smallest patch</source>
<translation>Mancha mínima</translation>
</message>
<message>
<source>Show result</source>
<translation>Ver resultado</translation>
</message>
<message>
<source>Corrections: {}</source>
<translation>Correcciones: {}</translation>
</message>
<message>
<source>Zoom in to see the smoothing.</source>
<translation>Acérquese para ver el suavizado.</translation>
</message>
<message>
<source>The view is off the map.</source>
<translation>La vista está fuera del mapa.</translation>
</message>
<message>
<source>Give each zone points of its own</source>
<translation>Dar a cada zona puntos propios</translation>
</message>
<message>
<source>Top up the reference sample, and keep its labels</source>
<translation>Ampliar la muestra de referencia y conservar sus etiquetas</translation>
</message>
<message>
<source>Draw a reference sample</source>
<translation>Extraer una muestra de referencia</translation>
</message>
<message>
<source>Working out the number of points…</source>
<translation>Calculando el número de puntos…</translation>
</message>
<message>
<source>Class of this sample</source>
<translation>Clase de esta muestra</translation>
</message>
<message>
<source>Delete this sample</source>
<translation>Eliminar esta muestra</translation>
</message>
<message>
<source>'{}' has no points to label.</source>
<translation>'{}' no tiene puntos que etiquetar.</translation>
</message>
<message>
<source>The field '{}' cannot hold classes. Choose another, or none for a new one.</source>
<translation>El campo '{}' no puede contener clases. Elija otro, o ninguno para crear uno nuevo.</translation>
</message>
<message>
<source>'{}' has unsaved edits. Save or discard them first.</source>
<translation>'{}' tiene cambios sin guardar. Guárdelos o descártelos primero.</translation>
</message>
<message>
<source>What to plot. A band or an index of a series lies against time.</source>
<translation>Qué representar. Una banda o un índice de una serie se muestra frente al tiempo.</translation>
</message>
<message>
<source>Jeffries-Matusita distance, from 0 to 2</source>
<translation>Distancia de Jeffries-Matusita, de 0 a 2</translation>
</message>
<message>
<source>It also counts errors on held-out samples</source>
<translation>También cuenta los errores en muestras reservadas</translation>
</message>
<message>
<source>Scatter</source>
<translation>Dispersión</translation>
</message>
<message>
<source>Enlarge or save the plot</source>
<translation>Ampliar o guardar el gráfico</translation>
</message>
<message>
<source>{:.0%} of held-out samples are mixed up</source>
<translation>Se confunde el {:.0%} de las muestras reservadas</translation>
</message>
<message>
<source>Mean and standard deviation</source>
<translation>Media y desviación estándar</translation>
</message>
<message>
<source>Standardised value</source>
<translation>Valor estandarizado</translation>
</message>
<message>
<source>All features, standardised</source>
<translation>Todos los atributos, estandarizados</translation>
</message>
<message>
<source>Date (month-day)</source>
<translation>Fecha (mes-día)</translation>
</message>
<message>
<source>Wavelength</source>
<translation>Longitud de onda</translation>
</message>
<message>
<source>Open the manual at this step</source>
<translation>Abrir el manual en este paso</translation>
</message>
<message>
<source>Cancel</source>
<translation>Cancelar</translation>
</message>
<message>
<source>Go to a place where another sample would help most</source>
<translation>Ir al lugar donde otra muestra ayudaría más</translation>
</message>
<message>
<source>Draw a sample: click its corners, then right-click</source>
<translation>Dibujar una muestra: haga clic en sus vértices y luego clic derecho</translation>
</message>
<message>
<source>Grow a sample from a click</source>
<translation>Expandir una muestra desde un clic</translation>
</message>
<message>
<source>New</source>
<translation>Nueva</translation>
</message>
<message>
<source>Create a GeoPackage for training samples</source>
<translation>Crear un GeoPackage para muestras de entrenamiento</translation>
</message>
<message>
<source>How unlike the clicked pixel a grown sample's pixels may be</source>
<translation>Cuánto pueden diferir del píxel pulsado los píxeles de una muestra expandida</translation>
</message>
<message>
<source>Choose a layer of training samples, or press New to start one.</source>
<translation>Elija una capa de muestras de entrenamiento o pulse Nueva para crear una.</translation>
</message>
<message>
<source>Choose the field that holds each sample's class.</source>
<translation>Elija el campo que contiene la clase de cada muestra.</translation>
</message>
<message>
<source>Add a class with the + button, or pick a scheme.</source>
<translation>Añada una clase con el botón +, o elija un esquema.</translation>
</message>
<message>
<source>Select a class, then draw or grow samples of it. A map needs two classes.</source>
<translation>Seleccione una clase y dibuje o expanda muestras de ella. Un mapa necesita dos clases.</translation>
</message>
<message>
<source>Layer</source>
<translation>Capa</translation>
</message>
<message>
<source>Tolerance</source>
<translation>Tolerancia</translation>
</message>
<message>
<source>The samples already cover the scene well.</source>
<translation>Las muestras ya cubren bien la escena.</translation>
</message>
<message>
<source>Choose a training layer and its class field first.</source>
<translation>Elija primero una capa de entrenamiento y su campo de clase.</translation>
</message>
<message>
<source>Reading the imagery…</source>
<translation>Leyendo las imágenes…</translation>
</message>
</context>
</TS>