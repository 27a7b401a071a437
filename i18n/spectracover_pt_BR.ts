<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="pt_BR">
<!-- Model-translated, and not checked by a native speaker. -->
<context>
<name>spectracover</name>
<message>
<source>Map</source>
<translation>Mapa</translation>
</message>
<message>
<source>A raster of class codes.</source>
<translation>Um raster de códigos de classe.</translation>
</message>
<message>
<source>Reference features</source>
<translation>Feições de referência</translation>
</message>
<message>
<source>Points, lines or polygons in any CRS, or a table with coordinates. Give these or a raster.</source>
<translation>Pontos, linhas ou polígonos em qualquer SRC, ou uma tabela com coordenadas. Informe estes ou um raster.</translation>
</message>
<message>
<source>Class field</source>
<translation>Campo da classe</translation>
</message>
<message>
<source>The field that holds each feature's class, as a whole number or as text.</source>
<translation>O campo que contém a classe de cada feição, como número inteiro ou como texto.</translation>
</message>
<message>
<source>Or a reference raster</source>
<translation>Ou um raster de referência</translation>
</message>
<message>
<source>A raster of class codes, in place of features.</source>
<translation>Um raster de códigos de classe, no lugar de feições.</translation>
</message>
<message>
<source>Field with names for the reference codes</source>
<translation>Campo com os nomes dos códigos de referência</translation>
</message>
<message>
<source>Without it, codes take the labels of the layer's categories, if it has any.</source>
<translation>Sem ele, os códigos recebem os rótulos das categorias da camada, se houver.</translation>
</message>
<message>
<source>Code for 'no label' in the reference data</source>
<translation>Código de 'sem rótulo' nos dados de referência</translation>
</message>
<message>
<source>Normally inferred, and stated in the log. To make 0 or -1 a class, give a code that is not in use.</source>
<translation>Normalmente é deduzido e informado no log. Para que 0 ou -1 seja uma classe, informe um código não usado.</translation>
</message>
<message>
<source>X field of a reference table</source>
<translation>Campo X de uma tabela de referência</translation>
</message>
<message>
<source>Longitude or easting or, on its own, a column of geometries. Normally found by its title.</source>
<translation>Longitude ou coordenada leste ou, sozinho, uma coluna de geometrias. Normalmente é encontrado pelo título.</translation>
</message>
<message>
<source>Y field of a reference table</source>
<translation>Campo Y de uma tabela de referência</translation>
</message>
<message>
<source>Latitude or northing.</source>
<translation>Latitude ou coordenada norte.</translation>
</message>
<message>
<source>CRS of a reference table</source>
<translation>SRC de uma tabela de referência</translation>
</message>
<message>
<source>By default that of a .prj file beside it, or else WGS 84 for degrees and the raster's CRS for other coordinates.</source>
<translation>Por padrão, o de um arquivo .prj ao lado; se não houver, WGS 84 para graus e o SRC do raster para outras coordenadas.</translation>
</message>
<message>
<source>Automatic</source>
<translation>Automático</translation>
</message>
<message>
<source>Stratified by class: at random within each</source>
<translation>Estratificado por classe: ao acaso dentro de cada uma</translation>
</message>
<message>
<source>Simple random: over the whole map</source>
<translation>Aleatório simples: no mapa inteiro</translation>
</message>
<message>
<source>Counts only: not placed at random</source>
<translation>Apenas contagens: pontos não sorteados</translation>
</message>
<message>
<source>How the points were placed (sampling design)</source>
<translation>Como os pontos foram distribuídos (delineamento amostral)</translation>
</message>
<message>
<source>Points from the Sampling design tool say so themselves: leave it automatic. Other points give figures for the whole map, and areas adjusted for error, only if you say that they were placed at random.</source>
<translation>Os pontos da ferramenta Delineamento amostral já trazem essa informação: deixe no automático. Outros pontos só dão valores para o mapa inteiro, e áreas ajustadas pelo erro, se você indicar que foram sorteados ao acaso.</translation>
</message>
<message>
<source>Pairing of classes</source>
<translation>Pareamento das classes</translation>
</message>
<message>
<source>Only if the map and the reference have different classes. 'from' is a class of the map, and 'to' is the reference's class that it counts as, each by name or code. A star in 'from' stands for all other classes.</source>
<translation>Só se o mapa e a referência tiverem classes diferentes. 'from' é uma classe do mapa, e 'to' é a classe da referência à qual ela equivale, cada uma por nome ou código. Um asterisco em 'from' representa todas as demais classes.</translation>
</message>
<message>
<source>Field with each point's stratum</source>
<translation>Campo com o estrato de cada ponto</translation>
</message>
<message>
<source>For a sample from another tool. Unless the strata are the map's classes, their sizes come from the weights, a raster of the strata, or a field 'stratum_size'.</source>
<translation>Para uma amostra de outra ferramenta. Se os estratos não forem as classes do mapa, seus tamanhos vêm dos pesos, de um raster dos estratos ou de um campo 'stratum_size'.</translation>
</message>
<message>
<source>Field with each point's weight</source>
<translation>Campo com o peso de cada ponto</translation>
</message>
<message>
<source>How much ground the point stands for, in any unit: 1 over its chance of being drawn.</source>
<translation>Quanto terreno o ponto representa, em qualquer unidade: 1 dividido pela sua probabilidade de ser sorteado.</translation>
</message>
<message>
<source>Field with each point's plot</source>
<translation>Campo com a parcela de cada ponto</translation>
</message>
<message>
<source>Points of one plot were drawn together, and tell less than as many scattered ones.</source>
<translation>Os pontos de uma parcela foram sorteados juntos e informam menos que o mesmo número de pontos dispersos.</translation>
</message>
<message>
<source>Raster of the strata</source>
<translation>Raster dos estratos</translation>
</message>
<message>
<source>If the points were drawn at random within the classes of another raster.</source>
<translation>Se os pontos foram sorteados dentro das classes de outro raster.</translation>
</message>
<message>
<source>Confidence level</source>
<translation>Nível de confiança</translation>
</message>
<message>
<source>How often the intervals should hold the truth, such as 0.9 or 90.</source>
<translation>Com que frequência os intervalos devem conter o valor verdadeiro, como 0.9 ou 90.</translation>
</message>
<message>
<source>Class probabilities</source>
<translation>Probabilidades das classes</translation>
</message>
<message>
<source>A band for each class, as a classifier writes them. Adds figures on how far they can be trusted: AUC, the Brier score and a reliability chart.</source>
<translation>Uma banda por classe, como um classificador as grava. Acrescenta medidas do quanto elas são confiáveis: a AUC, o escore de Brier e um gráfico de confiabilidade.</translation>
</message>
<message>
<source>Sharpen the estimates with the class probabilities</source>
<translation>Refinar as estimativas com as probabilidades das classes</translation>
</message>
<message>
<source>Splits each class by how sure the map is. The intervals narrow if its errors lie where it is unsure.</source>
<translation>Divide cada classe conforme a certeza do mapa. Os intervalos se estreitam se os erros estiverem onde ele tem dúvida.</translation>
</message>
<message>
<source>Zones</source>
<translation>Zonas</translation>
</message>
<message>
<source>Polygons, such as districts, for each of which areas and accuracies are given.</source>
<translation>Polígonos, como distritos; as áreas e as acurácias são dadas para cada um.</translation>
</message>
<message>
<source>Zone name field</source>
<translation>Campo com o nome da zona</translation>
</message>
<message>
<source>Polygons with the same value are one zone. Without it, zones are feature ids.</source>
<translation>Polígonos com o mesmo valor formam uma zona. Sem este campo, as zonas são os ids das feições.</translation>
</message>
<message>
<source>HTML files (*.html)</source>
<translation>Arquivos HTML (*.html)</translation>
</message>
<message>
<source>Report</source>
<translation>Relatório</translation>
</message>
<message>
<source>One self-contained page.</source>
<translation>Uma única página autocontida.</translation>
</message>
<message>
<source>JSON files (*.json)</source>
<translation>Arquivos JSON (*.json)</translation>
</message>
<message>
<source>Figures as JSON</source>
<translation>Valores em JSON</translation>
</message>
<message>
<source>Every figure of the report.</source>
<translation>Todos os valores do relatório.</translation>
</message>
<message>
<source>Error matrix</source>
<translation>Matriz de erros</translation>
</message>
<message>
<source>Counts. Rows are the map.</source>
<translation>Contagens. As linhas são o mapa.</translation>
</message>
<message>
<source>Figures by class</source>
<translation>Valores por classe</translation>
</message>
<message>
<source>Accuracies and areas with intervals.</source>
<translation>Acurácias e áreas com seus intervalos.</translation>
</message>
<message>
<source>Right and wrong reference features</source>
<translation>Feições de referência com acertos e erros</translation>
</message>
<message>
<source>The reference features, each with what the map says there.</source>
<translation>As feições de referência, cada uma com o que o mapa indica ali.</translation>
</message>
<message>
<source>Figures by zone</source>
<translation>Valores por zona</translation>
</message>
<message>
<source>A row for each class in each zone.</source>
<translation>Uma linha por classe em cada zona.</translation>
</message>
<message>
<source>Overall accuracy</source>
<translation>Acurácia global</translation>
</message>
<message>
<source>Standard error of the overall accuracy</source>
<translation>Erro padrão da acurácia global</translation>
</message>
<message>
<source>Kappa</source>
<translation>Kappa</translation>
</message>
<message>
<source>Accuracy by chance</source>
<translation>Acurácia ao acaso</translation>
</message>
<message>
<source>Gain over chance</source>
<translation>Ganho sobre o acaso</translation>
</message>
<message>
<source>Reference points or pixels</source>
<translation>Pontos ou pixels de referência</translation>
</message>
<message>
<source>Accuracy</source>
<translation>Acurácia</translation>
</message>
<message>
<source>Accuracy assessment</source>
<translation>Avaliação da acurácia</translation>
</message>
<message>
<source>Compares a map with reference data, and reports its accuracy and its error-adjusted class areas with intervals, for the whole map and any zones. The map may come from any program. Classes are matched by name or by code, or as you pair them in a table.</source>
<translation>Compara um mapa com dados de referência e informa a sua acurácia e as áreas das classes ajustadas pelo erro, com intervalos, para o mapa inteiro e para eventuais zonas. O mapa pode vir de qualquer programa. As classes são associadas por nome ou por código, ou como você as parear em uma tabela.</translation>
</message>
<message>
<source>Points that carry their sampling design, or whose design you declare, give figures that hold for the whole map. Other points, polygons and rasters give plain counts, which describe only themselves. The report states what was assumed and what was left out, and warns if the reference was also used for training.</source>
<translation>Pontos que trazem seu delineamento amostral, ou cujo delineamento você declara, dão valores válidos para todo o mapa. Outros pontos, polígonos e rasters dão simples contagens, que descrevem apenas a si mesmos. O relatório informa o que foi suposto e o que foi omitido, e avisa se a referência também foi usada no treinamento.</translation>
</message>
<message>
<source>In the error matrix, rows are the map and columns the reference. Numeric results are fractions of 1, and empty where they cannot be estimated.</source>
<translation>Na matriz de erros, as linhas são o mapa e as colunas, a referência. Os resultados numéricos são frações de 1 e ficam vazios quando não podem ser estimados.</translation>
</message>
<message>
<source>Parameter</source>
<translation>Parâmetro</translation>
</message>
<message>
<source>Meaning</source>
<translation>Significado</translation>
</message>
<message>
<source>Default</source>
<translation>Padrão</translation>
</message>
<message>
<source>Further results: {}.</source>
<translation>Outros resultados: {}.</translation>
</message>
<message>
<source>Imagery</source>
<translation>Imagens</translation>
</message>
<message>
<source>A multiband raster, a time series, or the first band file. The map takes its grid.</source>
<translation>Um raster multibanda, uma série temporal ou o primeiro arquivo de banda. O mapa adota a sua grade.</translation>
</message>
<message>
<source>More bands</source>
<translation>Mais bandas</translation>
</message>
<message>
<source>Further rasters to stack, such as the other band files or the other dates. They may have any pixel size, extent and CRS.</source>
<translation>Outros rasters para empilhar, como os demais arquivos de banda ou as demais datas. Podem ter qualquer tamanho de pixel, extensão e SRC.</translation>
</message>
<message>
<source>Bands to use</source>
<translation>Bandas a usar</translation>
</message>
<message>
<source>Positions among all the imagery's bands as the log lists them, such as 1-4, 7. Leave it empty to use them all.</source>
<translation>Posições entre todas as bandas das imagens, como o log as lista; por exemplo, 1-4, 7. Deixe vazio para usar todas.</translation>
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
<translation>O raster virtual com que o modelo foi treinado.</translation>
</message>
<message>
<source>Landsat 8 or 9 (OLI)</source>
<translation>Landsat 8 ou 9 (OLI)</translation>
</message>
<message>
<source>Landsat 4, 5 or 7 (TM, ETM+)</source>
<translation>Landsat 4, 5 ou 7 (TM, ETM+)</translation>
</message>
<message>
<source>Sentinel-2</source>
<translation>Sentinel-2</translation>
</message>
<message>
<source>Landsat 4 or 5 (MSS)</source>
<translation>Landsat 4 ou 5 (MSS)</translation>
</message>
<message>
<source>Landsat 1, 2 or 3 (MSS)</source>
<translation>Landsat 1, 2 ou 3 (MSS)</translation>
</message>
<message>
<source>SPOT 6 or 7 (blue, green, red, NIR)</source>
<translation>SPOT 6 ou 7 (azul, verde, vermelho, NIR)</translation>
</message>
<message>
<source>WorldView-2 or 3</source>
<translation>WorldView-2 ou 3</translation>
</message>
<message>
<source>PlanetScope</source>
<translation>PlanetScope</translation>
</message>
<message>
<source>RGB camera (red, green, blue, and any NIR)</source>
<translation>Câmera RGB (vermelho, verde, azul e NIR, se houver)</translation>
</message>
<message>
<source>MicaSense RedEdge (blue, green, red, red edge, NIR)</source>
<translation>MicaSense RedEdge (azul, verde, vermelho, borda do vermelho, NIR)</translation>
</message>
<message>
<source>DJI P4 Multispectral (blue, green, red, red edge, NIR)</source>
<translation>DJI P4 Multispectral (azul, verde, vermelho, borda do vermelho, NIR)</translation>
</message>
<message>
<source>DJI Mavic 3M (green, red, red edge, NIR)</source>
<translation>DJI Mavic 3M (verde, vermelho, borda do vermelho, NIR)</translation>
</message>
<message>
<source>Parrot Sequoia (green, red, red edge, NIR)</source>
<translation>Parrot Sequoia (verde, vermelho, borda do vermelho, NIR)</translation>
</message>
<message>
<source>SPOT 6 or 7 (red, green, blue, NIR)</source>
<translation>SPOT 6 ou 7 (vermelho, verde, azul, NIR)</translation>
</message>
<message>
<source>Sensor</source>
<translation>Sensor</translation>
</message>
<message>
<source>Tells which band is which. It is needed only where the bands have no wavelengths and their names are ambiguous or missing.</source>
<translation>Indica qual banda é qual. Só é necessário quando as bandas não têm comprimentos de onda e seus nomes são ambíguos ou estão ausentes.</translation>
</message>
<message>
<source>A virtual raster to apply the model to.</source>
<translation>Um raster virtual ao qual aplicar o modelo.</translation>
</message>
<message>
<source>Training data</source>
<translation>Dados de treinamento</translation>
</message>
<message>
<source>Apply robust features</source>
<translation>Aplicar atributos robustos</translation>
</message>
<message>
<source>Gives another scene the features that 'Robust features' selected, so that a model trained on those can map it. It needs no labels.</source>
<translation>Dá a outra cena os atributos que 'Atributos robustos' selecionou, para que um modelo treinado com eles possa mapeá-la. Não precisa de rótulos.</translation>
</message>
<message>
<source>The scene should hold the same kinds of land cover as the training scene, in any proportions. Bands of another sensor are found by their roles, such as red and near infrared.</source>
<translation>A cena deve conter os mesmos tipos de cobertura que a de treinamento, em quaisquer proporções. As bandas de outro sensor são identificadas pela função, como vermelho e infravermelho próximo.</translation>
</message>
<message>
<source>Spectracover models (*.scmodel)</source>
<translation>Modelos do Spectracover (*.scmodel)</translation>
</message>
<message>
<source>Model</source>
<translation>Modelo</translation>
</message>
<message>
<source>A .scmodel file saved by one of the classifiers.</source>
<translation>Um arquivo .scmodel salvo por um dos classificadores.</translation>
</message>
<message>
<source>Dates</source>
<translation>Datas</translation>
</message>
<message>
<source>For a time series whose files and bands do not say when they were taken: a date for each raster, each band or each equal run of bands, in their order, as 2023-04-10, 2023-05-25.</source>
<translation>Para uma série temporal cujos arquivos e bandas não dizem quando foram obtidos: uma data para cada raster, cada banda ou cada sequência de bandas de mesmo tamanho, na ordem deles, como 2023-04-10, 2023-05-25.</translation>
</message>
<message>
<source>Height model</source>
<translation>Modelo de alturas</translation>
</message>
<message>
<source>For a model that was trained with terrain.</source>
<translation>Para um modelo treinado com o relevo.</translation>
</message>
<message>
<source>Segments, to classify whole objects</source>
<translation>Segmentos, para classificar objetos inteiros</translation>
</message>
<message>
<source>A raster with a number for each object, or their polygons, as from 'Segment into objects'. Each object then gets one class, and pixels outside them all become nodata.</source>
<translation>Um raster com um número para cada objeto, ou os seus polígonos, como os de 'Segmentar em objetos'. Cada objeto recebe então uma só classe, e os pixels fora de todos eles ficam sem dados.</translation>
</message>
<message>
<source>Re-estimate the classes' shares on this scene</source>
<translation>Reestimar as proporções das classes nesta cena</translation>
</message>
<message>
<source>Makes classes that are common here likelier, and rare ones less so. It needs a model that gives probabilities or votes. It raises overall accuracy if the samples show each class as it is here, and can lower it if they are purer than the scene or miss a class.</source>
<translation>Torna mais prováveis as classes comuns aqui, e menos as raras. Requer um modelo que forneça probabilidades ou votos. Aumenta a acurácia global se as amostras representam cada classe como ela é aqui, e pode reduzi-la se forem mais puras que a cena ou se faltar uma classe.</translation>
</message>
<message>
<source>Refuse imagery whose values are on another scale</source>
<translation>Recusar imagens com valores em outra escala</translation>
</message>
<message>
<source>Stops the run if the values are nothing like the training data's, as with digital numbers in place of reflectance. Turn it off for a scene that really is that different.</source>
<translation>Interrompe a execução se os valores não se parecem em nada com os do treinamento, como números digitais em vez de reflectância. Desative para uma cena que seja mesmo tão diferente.</translation>
</message>
<message>
<source>Computing cluster (Dask scheduler)</source>
<translation>Cluster de computação (escalonador Dask)</translation>
</message>
<message>
<source>The address of a running Dask cluster, such as tcp://host:8786. Its workers need Spectracover, and must reach the imagery by the same path. Leave it empty to work on this machine.</source>
<translation>O endereço de um cluster Dask em execução, como tcp://host:8786. Os nós de trabalho precisam do Spectracover e devem acessar as imagens pelo mesmo caminho. Deixe vazio para trabalhar nesta máquina.</translation>
</message>
<message>
<source>Mask</source>
<translation>Máscara</translation>
</message>
<message>
<source>Map only inside these polygons, or where this raster is neither 0 nor nodata. Training data outside the mask are still used.</source>
<translation>Mapeia apenas dentro destes polígonos, ou onde este raster não é 0 nem sem dados. Os dados de treinamento fora da máscara continuam sendo usados.</translation>
</message>
<message>
<source>Extent</source>
<translation>Extensão</translation>
</message>
<message>
<source>Crop the map to this rectangle. Training data outside it are still used.</source>
<translation>Recorta o mapa por este retângulo. Os dados de treinamento fora dele continuam sendo usados.</translation>
</message>
<message>
<source>Cloud-Optimised GeoTIFF</source>
<translation>GeoTIFF otimizado para a nuvem</translation>
</message>
<message>
<source>Lays the rasters out for reading over the web. It takes a second pass over them.</source>
<translation>Organiza os rasters para leitura pela web. Exige uma segunda passagem por eles.</translation>
</message>
<message>
<source>Land-cover map</source>
<translation>Mapa de cobertura da terra</translation>
</message>
<message>
<source>A GeoTIFF with the class names and colours.</source>
<translation>Um GeoTIFF com os nomes e as cores das classes.</translation>
</message>
<message>
<source>Confidence</source>
<translation>Confiança</translation>
</message>
<message>
<source>Two bands: the probability, distance, angle or share of votes of the winning class, and its margin over the runner-up.</source>
<translation>Duas bandas: a probabilidade, a distância, o ângulo ou a proporção de votos da classe vencedora, e a sua margem sobre a segunda.</translation>
</message>
<message>
<source>Class probabilities or scores</source>
<translation>Probabilidades ou escores das classes</translation>
</message>
<message>
<source>A band with the probability, distance, angle or share of votes for each class.</source>
<translation>Uma banda com a probabilidade, a distância, o ângulo ou a proporção de votos para cada classe.</translation>
</message>
<message>
<source>Pixels unlike the training data</source>
<translation>Pixels diferentes dos dados de treinamento</translation>
</message>
<message>
<source>1 where a pixel lies further from every training sample than the samples lie from each other, and 0 elsewhere. The map is a guess there: look for clouds and missing classes.</source>
<translation>1 onde um pixel dista de todas as amostras de treinamento mais do que elas distam entre si, e 0 no restante. Ali o mapa é um palpite: procure nuvens e classes que faltam.</translation>
</message>
<message>
<source>Classify</source>
<translation>Classificar</translation>
</message>
<message>
<source>Apply a saved model</source>
<translation>Aplicar um modelo salvo</translation>
</message>
<message>
<source>Maps a scene with a model that one of the classifiers saved. It needs no training data and no further Python packages.</source>
<translation>Mapeia uma cena com um modelo salvo por um dos classificadores. Não precisa de dados de treinamento nem de outros pacotes Python.</translation>
</message>
<message>
<source>The model's bands are found by wavelength or name, in any order. Bands without either must be as many as in training, in the same order. Imagery whose bands do not match, or whose values are on another scale, is refused.</source>
<translation>As bandas do modelo são localizadas por comprimento de onda ou nome, em qualquer ordem. Se não tiverem nenhum dos dois, devem ser tantas quantas no treinamento, na mesma ordem. São recusadas as imagens cujas bandas não correspondem ou cujos valores estão em outra escala.</translation>
</message>
<message>
<source>A model of a time series takes any year's dates, however many, if they cover its season.</source>
<translation>Um modelo de série temporal aceita datas de qualquer ano, em qualquer número, desde que cubram a sua época do ano.</translation>
</message>
<message>
<source>Folder of scenes</source>
<translation>Pasta de cenas</translation>
</message>
<message>
<source>Rasters, products or folders of band files, one for each scene.</source>
<translation>Rasters, produtos ou pastas de arquivos de banda, um por cena.</translation>
</message>
<message>
<source>Write confidence too</source>
<translation>Gravar também a confiança</translation>
</message>
<message>
<source>As SCENE_confidence.tif.</source>
<translation>Como SCENE_confidence.tif.</translation>
</message>
<message>
<source>Write class probabilities or scores too</source>
<translation>Gravar também as probabilidades ou os escores das classes</translation>
</message>
<message>
<source>As SCENE_rules.tif.</source>
<translation>Como SCENE_rules.tif.</translation>
</message>
<message>
<source>Folder of maps</source>
<translation>Pasta de mapas</translation>
</message>
<message>
<source>Each scene's map is written here as SCENE_map.tif.</source>
<translation>O mapa de cada cena é gravado aqui como SCENE_map.tif.</translation>
</message>
<message>
<source>Scenes mapped</source>
<translation>Cenas mapeadas</translation>
</message>
<message>
<source>Scenes that were already finished</source>
<translation>Cenas que já estavam concluídas</translation>
</message>
<message>
<source>Apply a saved model to a folder</source>
<translation>Aplicar um modelo salvo a uma pasta</translation>
</message>
<message>
<source>Maps every scene in a folder with one saved model. A scene is a multiband raster, a Landsat or Sentinel-2 product, or a folder of band files.</source>
<translation>Mapeia todas as cenas de uma pasta com um modelo salvo. Uma cena é um raster multibanda, um produto Landsat ou Sentinel-2, ou uma pasta de arquivos de banda.</translation>
</message>
<message>
<source>Each map is kept as soon as it is finished, and a bad scene does not hold up the others. A rerun skips the scenes whose maps were made from the same files, model and options.</source>
<translation>Cada mapa é salvo assim que fica pronto, e uma cena com problema não impede as demais. Uma nova execução pula as cenas cujos mapas foram feitos com os mesmos arquivos, modelo e opções.</translation>
</message>
<message>
<source>Training features</source>
<translation>Feições de treinamento</translation>
</message>
<message>
<source>Or a training raster</source>
<translation>Ou um raster de treinamento</translation>
</message>
<message>
<source>Field with names for the training codes</source>
<translation>Campo com os nomes dos códigos de treinamento</translation>
</message>
<message>
<source>Code for 'no label' in the training data</source>
<translation>Código de 'sem rótulo' nos dados de treinamento</translation>
</message>
<message>
<source>X field of a training table</source>
<translation>Campo X de uma tabela de treinamento</translation>
</message>
<message>
<source>Y field of a training table</source>
<translation>Campo Y de uma tabela de treinamento</translation>
</message>
<message>
<source>CRS of a training table</source>
<translation>SRC de uma tabela de treinamento</translation>
</message>
<message>
<source>Group field</source>
<translation>Campo do grupo</translation>
</message>
<message>
<source>The field that holds each class's group (macroclass), such as 'Forest' for conifers and broadleaves. The classes are trained apart and mapped as their group. Without it, any groups that were set in the dock are used; choose the class field here to map the classes instead.</source>
<translation>O campo que contém o grupo (macroclasse) de cada classe, como 'Floresta' para coníferas e folhosas. As classes são treinadas separadamente e mapeadas como o seu grupo. Sem ele, usam-se os grupos definidos no painel, se houver; escolha aqui o campo da classe para mapear as classes em vez dos grupos.</translation>
</message>
<message>
<source>vegetation</source>
<translation>vegetação</translation>
</message>
<message>
<source>moisture</source>
<translation>umidade</translation>
</message>
<message>
<source>built-up</source>
<translation>área construída</translation>
</message>
<message>
<source>soil</source>
<translation>solo</translation>
</message>
<message>
<source>burn</source>
<translation>área queimada</translation>
</message>
<message>
<source>RGB</source>
<translation>RGB</translation>
</message>
<message>
<source>water</source>
<translation>água</translation>
</message>
<message>
<source>Add indices</source>
<translation>Adicionar índices</translation>
</message>
<message>
<source>Such as NDVI, computed for each date. The model remembers them, and needs only the bands.</source>
<translation>Como o NDVI, calculados para cada data. O modelo os memoriza e só precisa das bandas.</translation>
</message>
<message>
<source>Add terrain from a height model</source>
<translation>Adicionar o relevo de um modelo de alturas</translation>
</message>
<message>
<source>Elevation, slope and aspect, from heights in metres on any grid. A model that was trained with terrain needs a height model wherever it is applied.</source>
<translation>Elevação, declividade e orientação, a partir de alturas em metros em qualquer grade. Um modelo treinado com o relevo precisa de um modelo de alturas onde quer que seja aplicado.</translation>
</message>
<message>
<source>Fewest clear dates</source>
<translation>Mínimo de datas sem nuvens</translation>
</message>
<message>
<source>In a time series, a pixel with fewer is nodata. Left empty, it is 2, or 3 from 12 dates on.</source>
<translation>Em uma série temporal, um pixel com menos datas fica sem dados. Se ficar vazio, é 2, ou 3 a partir de 12 datas.</translation>
</message>
<message>
<source>Band roles</source>
<translation>Funções das bandas</translation>
</message>
<message>
<source>Sets bands by hand, by their positions as the log lists them: green=2, red=3, nir=4. The roles are ultrablue, blue, green, red, rededge, nir, swir1, swir2.</source>
<translation>Define as bandas à mão, pela posição na lista do log: green=2, red=3, nir=4. As funções são ultrablue, blue, green, red, rededge, nir, swir1, swir2.</translation>
</message>
<message>
<source>Reflectance scale</source>
<translation>Escala da reflectância</translation>
</message>
<message>
<source>Reflectance is the stored value times the scale, plus the offset. Left empty, it comes from the metadata, the product or the sensor, as the log states.</source>
<translation>A reflectância é o valor armazenado vezes a escala, mais o deslocamento. Se ficar vazia, vem dos metadados, do produto ou do sensor, como informa o log.</translation>
</message>
<message>
<source>Reflectance offset</source>
<translation>Deslocamento da reflectância</translation>
</message>
<message>
<source>Such as -0.1 for Sentinel-2 bands from 2022 on, or -0.2 for Landsat Collection 2 Level 2. Left empty, it is found like the scale.</source>
<translation>Por exemplo, -0.1 para bandas do Sentinel-2 a partir de 2022, ou -0.2 para Landsat Coleção 2 Nível 2. Se ficar vazio, é obtido como a escala.</translation>
</message>
<message>
<source>Add features from a pretrained network</source>
<translation>Adicionar atributos de uma rede pré-treinada</translation>
</message>
<message>
<source>For aerial, drone and other fine imagery: a vision network describes the shapes and textures around each pixel. Its weights, up to 88 MB, are downloaded once from huggingface.co.</source>
<translation>Para imagens aéreas, de drone e outras de alta resolução: uma rede de visão computacional descreve as formas e as texturas ao redor de cada pixel. Seus pesos, de até 88 MB, são baixados uma única vez de huggingface.co.</translation>
</message>
<message>
<source>Quick</source>
<translation>Rápida</translation>
</message>
<message>
<source>Pretrained network</source>
<translation>Rede pré-treinada</translation>
</message>
<message>
<source>The default is DINOv2 small. The quick one, ResNet-18, is for large mosaics: it takes a fifth of the time, and is less accurate.</source>
<translation>O padrão é a DINOv2 small. A rápida, ResNet-18, é para mosaicos grandes: leva um quinto do tempo e é menos acurada.</translation>
</message>
<message>
<source>Folder of weights</source>
<translation>Pasta dos pesos</translation>
</message>
<message>
<source>A folder with the network's .safetensors file, to use in place of the download.</source>
<translation>Uma pasta com o arquivo .safetensors da rede, para usar no lugar do download.</translation>
</message>
<message>
<source>Time for choosing (seconds, roughly)</source>
<translation>Tempo para a escolha (segundos, aproximado)</translation>
</message>
<message>
<source>With more time, the methods learn from more pixels and slower ones take part. Making the map comes on top. A faster computer makes the same choice sooner.</source>
<translation>Com mais tempo, os métodos aprendem com mais pixels e os mais lentos também participam. A criação do mapa leva um tempo à parte. Um computador mais rápido faz a mesma escolha em menos tempo.</translation>
</message>
<message>
<source>Try spatial context</source>
<translation>Testar o contexto espacial</translation>
</message>
<message>
<source>Also try each pixel's surroundings, as far as the edges of its field. This helps where fields and stands are many pixels wide.</source>
<translation>Testa também a vizinhança de cada pixel, até as bordas do seu talhão. Isso ajuda onde os talhões e os povoamentos têm muitos pixels de largura.</translation>
</message>
<message>
<source>Gap between training and test pixels</source>
<translation>Distância entre os pixels de treinamento e de teste</translation>
</message>
<message>
<source>Neighbours are so alike that they would flatter a test, so no pixel this near to a test pixel is trained on. Left empty, it is half the distance from a typical pixel of the scene to the nearest label, from 2 to 12.</source>
<translation>Os vizinhos são tão parecidos que tornariam o teste otimista, por isso nenhum pixel a até esta distância de um pixel de teste entra no treinamento. Se ficar vazio, é a metade da distância de um pixel típico da cena ao rótulo mais próximo, de 2 a 12.</translation>
</message>
<message>
<source>Random seed</source>
<translation>Semente aleatória</translation>
</message>
<message>
<source>The same seed gives the same result.</source>
<translation>A mesma semente dá o mesmo resultado.</translation>
</message>
<message>
<source>Two bands: the probability of the winning class, and its margin over the runner-up.</source>
<translation>Duas bandas: a probabilidade da classe vencedora, e a sua margem sobre a segunda.</translation>
</message>
<message>
<source>A band with the probability for each class.</source>
<translation>Uma banda com a probabilidade para cada classe.</translation>
</message>
<message>
<source>The trained model, to apply to other scenes.</source>
<translation>O modelo treinado, para aplicar a outras cenas.</translation>
</message>
<message>
<source>Importance of bands, dates and features</source>
<translation>Importância das bandas, datas e atributos</translation>
</message>
<message>
<source>The accuracy lost when each is shuffled. It trains the model five more times.</source>
<translation>A acurácia perdida quando cada um é embaralhado. Treina o modelo mais cinco vezes.</translation>
</message>
<message>
<source>Chart of importance</source>
<translation>Gráfico de importância</translation>
</message>
<message>
<source>The same as a chart.</source>
<translation>O mesmo, em um gráfico.</translation>
</message>
<message>
<source>What was chosen and why, with the cross-validated accuracy of each class.</source>
<translation>O que foi escolhido e por quê, com a acurácia de cada classe na validação cruzada.</translation>
</message>
<message>
<source>Cross-validated overall accuracy</source>
<translation>Acurácia global na validação cruzada</translation>
</message>
<message>
<source>Standard error of that accuracy</source>
<translation>Erro padrão dessa acurácia</translation>
</message>
<message>
<source>What was chosen</source>
<translation>O que foi escolhido</translation>
</message>
<message>
<source>Lowest accuracy to expect</source>
<translation>Menor acurácia esperada</translation>
</message>
<message>
<source>Highest accuracy to expect</source>
<translation>Maior acurácia esperada</translation>
</message>
<message>
<source>Classify automatically</source>
<translation>Classificar automaticamente</translation>
</message>
<message>
<source>Tests extra trees, a neural network and a graph network on samples that they were not trained on (spatial cross-validation), and maps with their best weighted vote. It uses each pixel's surroundings as far as they help. The log and the report say what was chosen and why, and what accuracy to expect.</source>
<translation>Testa árvores extra-aleatórias, uma rede neural e uma rede em grafos em amostras com as quais não foram treinadas (validação cruzada espacial), e mapeia com a melhor votação ponderada entre elas. Usa a vizinhança de cada pixel na medida em que ajuda. O log e o relatório dizem o que foi escolhido e por quê, e que acurácia esperar.</translation>
</message>
<message>
<source>Give the imagery, and training features with their class field or a training raster. Everything else has a good default. The map takes the colours of the training layer if that is categorised by the class field.</source>
<translation>Informe as imagens, e feições de treinamento com o campo de classe ou um raster de treinamento. Todo o resto tem um bom valor padrão. O mapa usa as cores da camada de treinamento se ela estiver categorizada pelo campo de classe.</translation>
</message>
<message>
<source>The log lists the training pixels of each class, whatever was left out and why, and the mapped areas. Check the map with the accuracy assessment, on other data than these.</source>
<translation>O log lista os pixels de treinamento de cada classe, o que foi excluído e por quê, e as áreas mapeadas. Verifique o mapa com a avaliação da acurácia, usando dados diferentes destes.</translation>
</message>
<message>
<source>Spectral libraries (*.sli *.csv)</source>
<translation>Bibliotecas espectrais (*.sli *.csv)</translation>
</message>
<message>
<source>All files (*.*)</source>
<translation>Todos os arquivos (*.*)</translation>
</message>
<message>
<source>Or a spectral library</source>
<translation>Ou uma biblioteca espectral</translation>
</message>
<message>
<source>Reference spectra in an ENVI library or a CSV file, in place of training data. They are resampled to the imagery's bands.</source>
<translation>Espectros de referência em uma biblioteca ENVI ou um arquivo CSV, no lugar de dados de treinamento. Eles são reamostrados para as bandas das imagens.</translation>
</message>
<message>
<source>Class column of the library</source>
<translation>Coluna de classe da biblioteca</translation>
</message>
<message>
<source>By default the column named 'class' or, without one, each spectrum's name. An ENVI library's columns are in a CSV file of the same name.</source>
<translation>Por padrão, a coluna chamada 'class' ou, se não houver, o nome de cada espectro. As colunas de uma biblioteca ENVI ficam em um arquivo CSV de mesmo nome.</translation>
</message>
<message>
<source>Least share of matching bands</source>
<translation>Proporção mínima de bandas coincidentes</translation>
</message>
<message>
<source>Leave a pixel unclassified if its best class matches in a smaller share, from 0 to 1.</source>
<translation>Deixa um pixel não classificado se a sua melhor classe coincide em uma proporção menor, de 0 a 1.</translation>
</message>
<message>
<source>Give one number for all classes, a list in the order of the class codes (2; 3.5; 4), or names or codes with values (water=2; forest=3.5).</source>
<translation>Informe um número para todas as classes, uma lista na ordem dos códigos de classe (2; 3.5; 4), ou nomes ou códigos com valores (water=2; forest=3.5).</translation>
</message>
<message>
<source>Keep one signature for each polygon</source>
<translation>Manter uma assinatura por polígono</translation>
</message>
<message>
<source>Compare pixels with the mean of each training feature instead of each class. This helps where a class has several kinds of spectrum, such as bright and dark roofs.</source>
<translation>Compara os pixels com a média de cada feição de treinamento em vez da de cada classe. Ajuda quando uma classe tem vários tipos de espectro, como telhados claros e escuros.</translation>
</message>
<message>
<source>Context: smooth the imagery within fields, over these distances</source>
<translation>Contexto: suavizar as imagens dentro dos talhões, nestas distâncias</translation>
</message>
<message>
<source>In pixels, such as 6, 30. The classifier then also sees each pixel's surroundings, as far as the edges of its field. It helps where fields are many pixels wide, and can harm elsewhere; automatic classification tests that for you.</source>
<translation>Em pixels, como 6, 30. O classificador passa a ver também a vizinhança de cada pixel, até as bordas do seu talhão. Ajuda onde os talhões têm muitos pixels de largura, e pode prejudicar em outros casos; a classificação automática testa isso para você.</translation>
</message>
<message>
<source>Context: smooth the map within fields, over this distance</source>
<translation>Contexto: suavizar o mapa dentro dos talhões, nesta distância</translation>
</message>
<message>
<source>In pixels, such as 6. Each pixel takes the class that is likeliest around it, as far as the imagery's edges. 0 turns it off.</source>
<translation>Em pixels, como 6. Cada pixel recebe a classe mais provável ao seu redor, sem cruzar as bordas visíveis nas imagens. 0 desativa.</translation>
</message>
<message>
<source>Vote</source>
<translation>Votação</translation>
</message>
<message>
<source>Statistics</source>
<translation>Estatísticas</translation>
</message>
<message>
<source>Statistics and shape</source>
<translation>Estatísticas e forma</translation>
</message>
<message>
<source>With segments, classify each object by</source>
<translation>Com segmentos, classificar cada objeto por</translation>
</message>
<message>
<source>In a vote, each object takes the commonest class of its pixels, which needs little training data. With statistics, the classifier learns from the mean, deviation and texture of whole objects, and with shape also from their size, compactness and elongation. That tells apart classes of one colour, and needs some dozens of objects for each.</source>
<translation>Na votação, cada objeto recebe a classe mais frequente dos seus pixels, o que exige poucos dados de treinamento. Com estatísticas, o classificador aprende com a média, o desvio e a textura de objetos inteiros, e com forma também com o tamanho, a compacidade e o alongamento. Isso distingue classes de mesma cor, e exige algumas dezenas de objetos por classe.</translation>
</message>
<message>
<source>Two bands: the share of matching bands of the winning class, and its margin over the runner-up.</source>
<translation>Duas bandas: a proporção de bandas coincidentes da classe vencedora, e a sua margem sobre a segunda.</translation>
</message>
<message>
<source>Class scores, in place of probabilities</source>
<translation>Escores das classes, em vez de probabilidades</translation>
</message>
<message>
<source>A band with the share of matching bands for each class.</source>
<translation>Uma banda com a proporção de bandas coincidentes para cada classe.</translation>
</message>
<message>
<source>Binary encoding</source>
<translation>Codificação binária</translation>
</message>
<message>
<source>Codes each band as above or below its spectrum's own mean, and gives a pixel to the class whose code matches in most bands; of several such, to the nearest mean. It ignores brightness and small noise, and needs many bands to tell classes apart.</source>
<translation>Codifica cada banda conforme esteja acima ou abaixo da média do seu espectro, e atribui o pixel à classe cujo código coincide em mais bandas; havendo várias, à de média mais próxima. Ignora o brilho e ruídos leves, e precisa de muitas bandas para distinguir as classes.</translation>
</message>
<message>
<source>Polygons in any CRS, such as districts or protected areas.</source>
<translation>Polígonos em qualquer SRC, como distritos ou áreas protegidas.</translation>
</message>
<message>
<source>Class areas</source>
<translation>Áreas das classes</translation>
</message>
<message>
<source>A row for each class.</source>
<translation>Uma linha por classe.</translation>
</message>
<message>
<source>The areas as a chart.</source>
<translation>As áreas em um gráfico.</translation>
</message>
<message>
<source>Refine and export</source>
<translation>Refinar e exportar</translation>
</message>
<message>
<source>Gives the pixels, hectares and percent of each class of a map. Hectares are true ground areas in any CRS. Percentages are of the mapped area, unclassified pixels included.</source>
<translation>Fornece os pixels, os hectares e a porcentagem de cada classe de um mapa. Os hectares são áreas reais do terreno em qualquer SRC. As porcentagens são da área mapeada, incluindo os pixels não classificados.</translation>
</message>
<message>
<source>With zones, the table has a row for each class in each zone. A zone holds the pixels whose centres it covers, and zones may overlap.</source>
<translation>Com zonas, a tabela tem uma linha por classe e zona. Uma zona contém os pixels cujos centros ela cobre, e as zonas podem se sobrepor.</translation>
</message>
<message>
<source>These areas include the map's errors. The accuracy assessment adjusts for them.</source>
<translation>Estas áreas incluem os erros do mapa. A avaliação da acurácia os corrige.</translation>
</message>
<message>
<source>Classes</source>
<translation>Classes</translation>
</message>
<message>
<source>Names or codes, such as 'forest; shrub'. Leave it empty for every class.</source>
<translation>Nomes ou códigos, como 'forest; shrub'. Deixe vazio para usar todas as classes.</translation>
</message>
<message>
<source>Cell size</source>
<translation>Tamanho da célula</translation>
</message>
<message>
<source>In metres, or in whatever else the map's coordinates are in, such as degrees. Left empty, it is 10 pixels.</source>
<translation>Em metros, ou na unidade das coordenadas do mapa, como graus. Se ficar vazio, são 10 pixels.</translation>
</message>
<message>
<source>Or the grid of this raster</source>
<translation>Ou a grade deste raster</translation>
</message>
<message>
<source>The cover gets its extent, cells and CRS.</source>
<translation>A cobertura adota a extensão, as células e o SRC dele.</translation>
</message>
<message>
<source>Count the chosen classes as one</source>
<translation>Contar as classes escolhidas como uma só</translation>
</message>
<message>
<source>Gives one band and one species.</source>
<translation>Gera uma só banda e uma só espécie.</translation>
</message>
<message>
<source>Least cover for a presence</source>
<translation>Cobertura mínima para uma presença</translation>
</message>
<message>
<source>A cell gives a presence point if this share of it is of the class.</source>
<translation>Uma célula gera um ponto de presença se esta proporção dela for da classe.</translation>
</message>
<message>
<source>Least distance between points (m)</source>
<translation>Distância mínima entre pontos (m)</translation>
</message>
<message>
<source>Thins the points of each class further than one to a cell.</source>
<translation>Rarefaz os pontos de cada classe para além de um por célula.</translation>
</message>
<message>
<source>Most points for each class</source>
<translation>Máximo de pontos por classe</translation>
</message>
<message>
<source>Drawn at random.</source>
<translation>Sorteados ao acaso.</translation>
</message>
<message>
<source>Least mapped share of a cell</source>
<translation>Proporção mapeada mínima de uma célula</translation>
</message>
<message>
<source>A cell is nodata if the map covers less of it than this.</source>
<translation>Uma célula fica sem dados se o mapa cobrir menos que esta proporção.</translation>
</message>
<message>
<source>Cover</source>
<translation>Cobertura</translation>
</message>
<message>
<source>A band for each class.</source>
<translation>Uma banda por classe.</translation>
</message>
<message>
<source>Presence points</source>
<translation>Pontos de presença</translation>
</message>
<message>
<source>At most one in a cell.</source>
<translation>No máximo um por célula.</translation>
</message>
<message>
<source>CSV files (*.csv)</source>
<translation>Arquivos CSV (*.csv)</translation>
</message>
<message>
<source>Presence CSV</source>
<translation>CSV de presenças</translation>
</message>
<message>
<source>Species, longitude, latitude.</source>
<translation>Espécie, longitude, latitude.</translation>
</message>
<message>
<source>Class cover and presence points</source>
<translation>Cobertura por classe e pontos de presença</translation>
</message>
<message>
<source>Gives the cover of chosen classes, from 0 to 1, on a coarser grid. Use it as a habitat predictor, on the grid of your other predictors.</source>
<translation>Fornece a cobertura das classes escolhidas, de 0 a 1, em uma grade mais grossa. Use-a como preditor de hábitat, na grade dos seus outros preditores.</translation>
</message>
<message>
<source>It can also give presence points: at most one in a cell, on the pixel of the class that is nearest to the cell's centre. They come as a layer, or as the CSV file of species, longitude and latitude (WGS 84) that distribution-modelling tools read.</source>
<translation>Também pode gerar pontos de presença: no máximo um por célula, no pixel da classe mais próximo do centro dela. Eles saem como camada ou como o arquivo CSV de espécie, longitude e latitude (WGS 84) que as ferramentas de modelagem de distribuição leem.</translation>
</message>
<message>
<source>Maximum likelihood</source>
<translation>Máxima verossimilhança</translation>
</message>
<message>
<source>Mahalanobis distance</source>
<translation>Distância de Mahalanobis</translation>
</message>
<message>
<source>Minimum distance</source>
<translation>Distância mínima</translation>
</message>
<message>
<source>Spectral angle</source>
<translation>Ângulo espectral</translation>
</message>
<message>
<source>Neural network</source>
<translation>Rede neural</translation>
</message>
<message>
<source>Nearest neighbours (KNN)</source>
<translation>Vizinhos mais próximos (KNN)</translation>
</message>
<message>
<source>Random forest</source>
<translation>Floresta aleatória</translation>
</message>
<message>
<source>Support vector machine (SVM)</source>
<translation>Máquina de vetores de suporte (SVM)</translation>
</message>
<message>
<source>Parallelepiped</source>
<translation>Paralelepípedo</translation>
</message>
<message>
<source>Spectral information divergence</source>
<translation>Divergência de informação espectral</translation>
</message>
<message>
<source>Extra trees</source>
<translation>Árvores extra-aleatórias</translation>
</message>
<message>
<source>Methods</source>
<translation>Métodos</translation>
</message>
<message>
<source>With none chosen, all are compared.</source>
<translation>Se nenhum for escolhido, todos são comparados.</translation>
</message>
<message>
<source>Ranking</source>
<translation>Ranking</translation>
</message>
<message>
<source>A row for each method.</source>
<translation>Uma linha por método.</translation>
</message>
<message>
<source>Accuracy by class (F1)</source>
<translation>Acurácia por classe (F1)</translation>
</message>
<message>
<source>A row for each method and class.</source>
<translation>Uma linha por método e classe.</translation>
</message>
<message>
<source>Differences between methods</source>
<translation>Diferenças entre os métodos</translation>
</message>
<message>
<source>A row for each pair of methods.</source>
<translation>Uma linha para cada par de métodos.</translation>
</message>
<message>
<source>Cross-validated accuracy of the best method</source>
<translation>Acurácia do melhor método na validação cruzada</translation>
</message>
<message>
<source>Algorithm id of the best method</source>
<translation>Id do algoritmo do melhor método</translation>
</message>
<message>
<source>Compare classifiers</source>
<translation>Comparar classificadores</translation>
</message>
<message>
<source>Ranks the classifiers on your own training data, and says which differences are real. Whole polygons, or blocks of points and label pixels, are held out in turn, so no method is tested on the neighbours of its training pixels.</source>
<translation>Ordena os classificadores com os seus próprios dados de treinamento e diz quais diferenças são reais. Polígonos inteiros, ou blocos de pontos e de pixels rotulados, são reservados por vez, de modo que nenhum método é testado nos vizinhos dos seus pixels de treinamento.</translation>
</message>
<message>
<source>The report also shows what a random split of the pixels would have claimed, and what position alone scores. With independent reference data, every method is tested on those too. To get a map from the best, use 'Classify automatically'.</source>
<translation>O relatório mostra também o que uma divisão aleatória dos pixels teria indicado e o que a posição sozinha obtém. Se houver dados de referência independentes, cada método também é testado neles. Para obter um mapa com o melhor, use 'Classificar automaticamente'.</translation>
</message>
<message>
<source>Sample points</source>
<translation>Pontos amostrais</translation>
</message>
<message>
<source>Such as those of the sampling design.</source>
<translation>Como os do delineamento amostral.</translation>
</message>
<message>
<source>Answers</source>
<translation>Respostas</translation>
</message>
<message>
<source>Layers, spreadsheets or Collect Earth Online's sample data. Their rows may be in any order, and some may be missing.</source>
<translation>Camadas, planilhas ou os dados de amostras (sample data) do Collect Earth Online. As linhas podem estar em qualquer ordem, e algumas podem faltar.</translation>
</message>
<message>
<source>Fields with labels</source>
<translation>Campos com rótulos</translation>
</message>
<message>
<source>Only if they are not called 'reference': fields of the sample or of the answers, with semicolons between them. For Collect Earth Online, the survey question.</source>
<translation>Só se não se chamarem 'reference': campos da amostra ou das respostas, separados por ponto e vírgula. Para o Collect Earth Online, a pergunta do questionário.</translation>
</message>
<message>
<source>Its legend links codes to names.</source>
<translation>Sua legenda associa os códigos aos nomes.</translation>
</message>
<message>
<source>Labelled points</source>
<translation>Pontos rotulados</translation>
</message>
<message>
<source>Ready to assess.</source>
<translation>Prontos para a avaliação.</translation>
</message>
<message>
<source>Agreement by class</source>
<translation>Concordância por classe</translation>
</message>
<message>
<source>Agreement</source>
<translation>Concordância</translation>
</message>
<message>
<source>Lower limit of the agreement</source>
<translation>Limite inferior da concordância</translation>
</message>
<message>
<source>Upper limit of the agreement</source>
<translation>Limite superior da concordância</translation>
</message>
<message>
<source>Points with a label</source>
<translation>Pontos com rótulo</translation>
</message>
<message>
<source>Points to settle</source>
<translation>Pontos a resolver</translation>
</message>
<message>
<source>Compare interpreters</source>
<translation>Comparar intérpretes</translation>
</message>
<message>
<source>Reports how far two or more sets of labels for one sample agree, overall and by class, with 95% intervals. They may be fields of the sample, or other layers and files. Labels in the sample's own 'reference' field are one set, unless you name others of its fields.</source>
<translation>Informa o quanto concordam dois ou mais conjuntos de rótulos de uma mesma amostra, no geral e por classe, com intervalos de 95%. Eles podem ser campos da amostra, ou outras camadas e arquivos. Os rótulos do campo 'reference' da própria amostra são um dos conjuntos, a menos que você indique outros campos dela.</translation>
</message>
<message>
<source>The output is the sample with the answers joined to it, and the points to settle marked.</source>
<translation>A saída é a amostra com as respostas unidas a ela e os pontos a resolver marcados.</translation>
</message>
<message>
<source>Maps</source>
<translation>Mapas</translation>
</message>
<message>
<source>Two or more rasters of class codes.</source>
<translation>Dois ou mais rasters de códigos de classe.</translation>
</message>
<message>
<source>Class probabilities of each map</source>
<translation>Probabilidades das classes de cada mapa</translation>
</message>
<message>
<source>In the order of the maps. Adds AUC, the Brier score and net reclassification improvement.</source>
<translation>Na ordem dos mapas. Acrescenta a AUC, o escore de Brier e a melhoria líquida de reclassificação.</translation>
</message>
<message>
<source>A row for each map.</source>
<translation>Uma linha por mapa.</translation>
</message>
<message>
<source>Differences between maps</source>
<translation>Diferenças entre os mapas</translation>
</message>
<message>
<source>A row for each pair.</source>
<translation>Uma linha por par.</translation>
</message>
<message>
<source>Overall accuracy of the best map</source>
<translation>Acurácia global do melhor mapa</translation>
</message>
<message>
<source>Compare maps</source>
<translation>Comparar mapas</translation>
</message>
<message>
<source>Ranks two or more maps on one reference, and says which differences are real. Use it to compare methods, sensors or dates. The maps may have different grids, CRSs and class codes.</source>
<translation>Ordena dois ou mais mapas segundo uma mesma referência e indica quais diferenças são reais. Use para comparar métodos, sensores ou datas. Os mapas podem ter grades, SRCs e códigos de classe diferentes.</translation>
</message>
<message>
<source>Only reference that lies on every map is used. Points that carry no design are counted alike. If you declare them stratified, put first the map that they were drawn from. Polygons and rasters are compared on the finest grid.</source>
<translation>Só é usada a referência que fica sobre todos os mapas. Pontos sem delineamento têm todos o mesmo peso. Se você os declarar estratificados, ponha primeiro o mapa do qual foram sorteados. Polígonos e rasters são comparados na grade mais fina.</translation>
</message>
<message>
<source>A multiband raster, or the first band file.</source>
<translation>Um raster multibanda, ou o arquivo da primeira banda.</translation>
</message>
<message>
<source>Imagery: more bands</source>
<translation>Imagens: mais bandas</translation>
</message>
<message>
<source>The other band files, on any grid.</source>
<translation>Os demais arquivos de bandas, em qualquer grade.</translation>
</message>
<message>
<source>Water class</source>
<translation>Classe de água</translation>
</message>
<message>
<source>Its name or code, or several with semicolons between. Left empty, it is the classes named for water, or 1 where the codes are 0 and 1. All others are land.</source>
<translation>Seu nome ou código, ou vários separados por ponto e vírgula. Se ficar vazia, são as classes com nome de água, ou 1 se os códigos forem 0 e 1. As demais são terra.</translation>
</message>
<message>
<source>overall accuracy</source>
<translation>acurácia global</translation>
</message>
<message>
<source>kappa</source>
<translation>kappa</translation>
</message>
<message>
<source>gain over chance</source>
<translation>ganho sobre o acaso</translation>
</message>
<message>
<source>relative area error</source>
<translation>erro relativo de área</translation>
</message>
<message>
<source>Rank by</source>
<translation>Ordenar por</translation>
</message>
<message>
<source>The gain over chance is the overall accuracy less that of a random map. Ties go to the smaller area error, and then to the higher accuracy.</source>
<translation>O ganho sobre o acaso é a acurácia global menos a de um mapa aleatório. No empate, vence o menor erro de área e, depois, a maior acurácia.</translation>
</message>
<message>
<source>Samples of water and land for nearest neighbours, other than the reference.</source>
<translation>Amostras de água e terra para vizinhos mais próximos, diferentes da referência.</translation>
</message>
<message>
<source>Training class field</source>
<translation>Campo de classe do treinamento</translation>
</message>
<message>
<source>Holds the class.</source>
<translation>Contém a classe.</translation>
</message>
<message>
<source>Work only inside these polygons, or where this raster is neither 0 nor nodata.</source>
<translation>Trabalhar só dentro destes polígonos, ou onde este raster não for 0 nem sem dados.</translation>
</message>
<message>
<source>A row for each index and rule, best first.</source>
<translation>Uma linha por índice e regra, do melhor ao pior.</translation>
</message>
<message>
<source>The ranking, with a grid of indices and rules.</source>
<translation>O ranking, com um quadro de índices e regras.</translation>
</message>
<message>
<source>Water and change</source>
<translation>Água e mudanças</translation>
</message>
<message>
<source>Compare water indices</source>
<translation>Comparar índices de água</translation>
</message>
<message>
<source>Judges every water index that the bands allow, cut at zero, at Otsu's threshold and by nearest neighbours, against a reference. They are ranked by overall accuracy, kappa, gain over chance or relative area error.</source>
<translation>Avalia, em relação a uma referência, todos os índices de água que as bandas permitem, cortados em zero, no limiar de Otsu e por vizinhos mais próximos. Eles são ordenados por acurácia global, kappa, ganho sobre o acaso ou erro relativo de área.</translation>
</message>
<message>
<source>A reference raster that is finer than the imagery is aggregated to its grid: a pixel is water if at least half of it is, and the true area comes from the fractions.</source>
<translation>Um raster de referência mais fino que as imagens é agregado à grade delas: um pixel é água se ao menos metade dele for, e a área real vem das frações.</translation>
</message>
<message>
<source>Without training samples, nearest neighbours learns from one half of the reference and is judged on the other, both ways round.</source>
<translation>Sem amostras de treinamento, a regra de vizinhos mais próximos aprende com metade da referência e é avaliada na outra, nos dois sentidos.</translation>
</message>
<message>
<source>Products or rasters</source>
<translation>Produtos ou rasters</translation>
</message>
<message>
<source>Of any dates, tiles and CRSs.</source>
<translation>De quaisquer datas, quadrículas (tiles) e SRCs.</translation>
</message>
<message>
<source>Or a folder</source>
<translation>Ou uma pasta</translation>
</message>
<message>
<source>A folder of products, or of files with dates in their names.</source>
<translation>Uma pasta de produtos, ou de arquivos com datas nos nomes.</translation>
</message>
<message>
<source>Or raster layers</source>
<translation>Ou camadas raster</translation>
</message>
<message>
<source>That are open in QGIS.</source>
<translation>Que estejam abertas no QGIS.</translation>
</message>
<message>
<source>Median</source>
<translation>Mediana</translation>
</message>
<message>
<source>Mean</source>
<translation>Média</translation>
</message>
<message>
<source>Percentile</source>
<translation>Percentil</translation>
</message>
<message>
<source>Greenest</source>
<translation>Mais verde</translation>
</message>
<message>
<source>Latest</source>
<translation>Mais recente</translation>
</message>
<message>
<source>Statistic</source>
<translation>Estatística</translation>
</message>
<message>
<source>The median passes over haze and shadows that a cloud mask missed. Greenest takes all the bands from the date with the highest NDVI, and latest from the last clear date.</source>
<translation>A mediana ignora a névoa e as sombras que escaparam à máscara de nuvens. Mais verde toma todas as bandas da data com o maior NDVI, e Mais recente, da última data sem nuvens.</translation>
</message>
<message>
<source>For that statistic: from 0, the darkest clear value, to 100, the brightest.</source>
<translation>Para essa estatística: de 0, o valor sem nuvens mais escuro, a 100, o mais claro.</translation>
</message>
<message>
<source>Whole span</source>
<translation>Todo o período</translation>
</message>
<message>
<source>Month</source>
<translation>Mês</translation>
</message>
<message>
<source>Season</source>
<translation>Estação</translation>
</message>
<message>
<source>Date</source>
<translation>Data</translation>
</message>
<message>
<source>Period</source>
<translation>Período</translation>
</message>
<message>
<source>By month, season or date, the result has all the bands for each, and is a time series itself. Seasons begin in March, June, September and December.</source>
<translation>Por mês, estação ou data, o resultado tem todas as bandas para cada período e é, ele mesmo, uma série temporal. As estações começam em março, junho, setembro e dezembro.</translation>
</message>
<message>
<source>By default, all that the scenes cover.</source>
<translation>Por padrão, tudo o que as cenas cobrem.</translation>
</message>
<message>
<source>Dates to leave out</source>
<translation>Datas a excluir</translation>
</message>
<message>
<source>Such as 2023-04-10, 2023-05-25.</source>
<translation>Por exemplo, 2023-04-10, 2023-05-25.</translation>
</message>
<message>
<source>Pixel size</source>
<translation>Tamanho do pixel</translation>
</message>
<message>
<source>In the units of the imagery's CRS. By default it is that of the finest band. Finer bands are averaged, and coarser ones repeated.</source>
<translation>Nas unidades do SRC das imagens. Por padrão, é o da banda mais fina. As bandas mais finas são agregadas pela média, e as mais grosseiras, repetidas.</translation>
</message>
<message>
<source>Mask clouds and their shadows</source>
<translation>Mascarar as nuvens e suas sombras</translation>
</message>
<message>
<source>Uses the QA_PIXEL, SCL or Fmask band, if there is one. Snow and water stay.</source>
<translation>Usa a banda QA_PIXEL, SCL ou Fmask, se houver. A neve e a água são mantidas.</translation>
</message>
<message>
<source>Subtract haze (dark-object subtraction)</source>
<translation>Subtrair a névoa (subtração de objeto escuro)</translation>
</message>
<message>
<source>For Level 1 products: lowers each band until its darkest pixels reflect 1%. It reads the whole scene once.</source>
<translation>Para produtos de nível 1: reduz cada banda até que seus pixels mais escuros reflitam 1%. Lê a cena inteira uma vez.</translation>
</message>
<message>
<source>Include thermal bands</source>
<translation>Incluir as bandas termais</translation>
</message>
<message>
<source>In kelvin at Level 2, and as radiance at Level 1.</source>
<translation>Em kelvin no nível 2, e como radiância no nível 1.</translation>
</message>
<message>
<source>Bands to stack</source>
<translation>Bandas a empilhar</translation>
</message>
<message>
<source>Names or roles in the order wanted, such as 'B2 B3 B4 B8' or 'red nir'. By default, all that show the ground by reflected light.</source>
<translation>Nomes ou funções na ordem desejada, como 'B2 B3 B4 B8' ou 'red nir'. Por padrão, todas as que mostram o terreno por luz refletida.</translation>
</message>
<message>
<source>Scale of loose files</source>
<translation>Escala dos arquivos avulsos</translation>
</message>
<message>
<source>For spectral bands that no product calibrates: reflectance is value × scale + offset. Sentinel-2's scale is 0.0001.</source>
<translation>Para bandas espectrais que nenhum produto calibra: a reflectância é valor × escala + deslocamento. A escala do Sentinel-2 é 0.0001.</translation>
</message>
<message>
<source>Offset of loose files</source>
<translation>Deslocamento dos arquivos avulsos</translation>
</message>
<message>
<source>Added after the scale: -0.1 for Sentinel-2 files of baseline 04.00 or later that still carry their offset of 1,000.</source>
<translation>Somado depois da escala: -0.1 para arquivos Sentinel-2 da linha de base 04.00 ou posterior que ainda trazem seu deslocamento de 1000.</translation>
</message>
<message>
<source>Composite</source>
<translation>Composição temporal</translation>
</message>
<message>
<source>A GeoTIFF, with nodata where no date is clear.</source>
<translation>Um GeoTIFF, sem dados onde nenhuma data está livre de nuvens.</translation>
</message>
<message>
<source>Clear dates</source>
<translation>Datas sem nuvens</translation>
</message>
<message>
<source>How many each pixel has, for each period.</source>
<translation>Quantas cada pixel tem, em cada período.</translation>
</message>
<message>
<source>Scenes used</source>
<translation>Cenas usadas</translation>
</message>
<message>
<source>Pixels with no clear date</source>
<translation>Pixels sem nenhuma data livre de nuvens</translation>
</message>
<message>
<source>Prepare imagery</source>
<translation>Preparar imagens</translation>
</message>
<message>
<source>Makes one image without clouds from many dates, and mosaics neighbouring tiles. Each pixel gets a statistic of the dates on which it is clear.</source>
<translation>Cria uma imagem sem nuvens a partir de várias datas e faz o mosaico de cenas vizinhas. Cada pixel recebe uma estatística das datas em que está livre de nuvens.</translation>
</message>
<message>
<source>Give Landsat or Sentinel-2 downloads, a file for each date, band files, or one stack of dated bands. Clouds are known from quality bands and from nodata. The result has the first scene's CRS and pixel size, and keeps the bands' names, wavelengths and units.</source>
<translation>Informe downloads do Landsat ou do Sentinel-2, um arquivo por data, arquivos de bandas ou um empilhamento de bandas datadas. As nuvens são reconhecidas pelas bandas de qualidade e pelos pixels sem dados. O resultado tem o SRC e o tamanho de pixel da primeira cena, e mantém os nomes, os comprimentos de onda e as unidades das bandas.</translation>
</message>
<message>
<source>Minimum noise fraction</source>
<translation>Fração mínima de ruído</translation>
</message>
<message>
<source>Principal components</source>
<translation>Componentes principais</translation>
</message>
<message>
<source>How to condense the bands into components</source>
<translation>Como condensar as bandas em componentes</translation>
</message>
<message>
<source>Minimum noise fraction (MNF) puts the components that vary least between neighbours first, which suits smoothing. Principal components (PCA) put those that vary most first.</source>
<translation>A fração mínima de ruído (MNF) põe primeiro os componentes que menos variam entre vizinhos, o que convém à suavização. Os componentes principais (PCA) põem primeiro os que mais variam.</translation>
</message>
<message>
<source>Number of components</source>
<translation>Número de componentes</translation>
</message>
<message>
<source>At most this many, and no more than there are bands.</source>
<translation>No máximo esta quantidade, e não mais que o número de bandas.</translation>
</message>
<message>
<source>Distances to smooth over, within fields (pixels)</source>
<translation>Distâncias de suavização, dentro dos talhões (pixels)</translation>
</message>
<message>
<source>For each distance, a copy of every component is smoothed within fields but not across their edges. Use a small one and one about as wide as a field, or 0 for none.</source>
<translation>Para cada distância, uma cópia de cada componente é suavizada dentro dos talhões, mas não através das suas bordas. Use uma pequena e outra com cerca da largura de um talhão, ou 0 para nenhuma.</translation>
</message>
<message>
<source>Distances for the local mean and spread (pixels)</source>
<translation>Distâncias para a média e a dispersão locais (pixels)</translation>
</message>
<message>
<source>Such as 2, 7. Each adds the mean and standard deviation of the first 4 components in the square that reaches this far from the pixel.</source>
<translation>Por exemplo, 2, 7. Cada uma acrescenta a média e o desvio padrão dos 4 primeiros componentes no quadrado que vai até essa distância do pixel.</translation>
</message>
<message>
<source>Distances for texture (GLCM, pixels)</source>
<translation>Distâncias para a textura (GLCM, pixels)</translation>
</message>
<message>
<source>Such as 5. Each adds the contrast, homogeneity, correlation and entropy of the brightness in the square that reaches this far from the pixel.</source>
<translation>Por exemplo, 5. Cada uma acrescenta o contraste, a homogeneidade, a correlação e a entropia do brilho no quadrado que vai até essa distância do pixel.</translation>
</message>
<message>
<source>Include the bands themselves</source>
<translation>Incluir as próprias bandas</translation>
</message>
<message>
<source>Puts the imagery's bands before the features.</source>
<translation>Põe as bandas das imagens antes dos atributos.</translation>
</message>
<message>
<source>Edge threshold</source>
<translation>Limiar de borda</translation>
</message>
<message>
<source>The difference that counts as an edge, as a multiple of the typical difference between neighbouring pixels. Lower values keep fainter edges, and more noise.</source>
<translation>A diferença que conta como borda, em múltiplos da diferença típica entre pixels vizinhos. Valores menores preservam bordas mais tênues, e mais ruído.</translation>
</message>
<message>
<source>Scales of colour, texture and edges</source>
<translation>Escalas de cor, textura e bordas</translation>
</message>
<message>
<source>Such as 6, for aerial and drone imagery. The first scale reaches 2 pixels, and each further one twice as far.</source>
<translation>Por exemplo, 6, para imagens aéreas e de drone. A primeira escala alcança 2 pixels, e cada uma das seguintes, o dobro da anterior.</translation>
</message>
<message>
<source>Context features</source>
<translation>Atributos de contexto</translation>
</message>
<message>
<source>A GeoTIFF with a named band for each feature.</source>
<translation>Um GeoTIFF com uma banda nomeada para cada atributo.</translation>
</message>
<message>
<source>Describes each pixel by its surroundings. The result has the imagery's MNF or principal components, the same smoothed within fields over each distance and, on request, local statistics and texture. For the components alone, set the distances to smooth over to 0.</source>
<translation>Descreve cada pixel pela sua vizinhança. O resultado tem os componentes MNF ou principais das imagens, os mesmos suavizados dentro dos talhões em cada distância e, se solicitado, estatísticas locais e textura. Para obter só os componentes, defina as distâncias de suavização como 0.</translation>
</message>
<message>
<source>Train any classifier on the result. Its model remembers how the features were made, so apply it to the raw bands of other scenes: do not run this tool on them.</source>
<translation>Treine qualquer classificador com o resultado. O modelo lembra como os atributos foram feitos, então aplique-o às bandas originais de outras cenas: não execute esta ferramenta nelas.</translation>
</message>
<message>
<source>Context helps where fields are many pixels wide and can harm elsewhere. Judge it on reference data that lie further from the training data than the largest distance.</source>
<translation>O contexto ajuda onde os talhões têm muitos pixels de largura e pode prejudicar em outros casos. Avalie-o com dados de referência afastados dos de treinamento por mais que a maior distância.</translation>
</message>
<message>
<source>Corrections</source>
<translation>Correções</translation>
</message>
<message>
<source>Polygons in any CRS.</source>
<translation>Polígonos em qualquer SRC.</translation>
</message>
<message>
<source>Field with the right class</source>
<translation>Campo com a classe correta</translation>
</message>
<message>
<source>The name or the code that the pixels in each polygon get.</source>
<translation>O nome ou o código que os pixels de cada polígono recebem.</translation>
</message>
<message>
<source>Field with the class to replace</source>
<translation>Campo com a classe a substituir</translation>
</message>
<message>
<source>Only pixels of this class change. Where it is empty, all do.</source>
<translation>Só mudam os pixels desta classe. Onde estiver vazio, mudam todos.</translation>
</message>
<message>
<source>Corrected map</source>
<translation>Mapa corrigido</translation>
</message>
<message>
<source>Pixels changed</source>
<translation>Pixels alterados</translation>
</message>
<message>
<source>Correct a map</source>
<translation>Corrigir um mapa</translation>
</message>
<message>
<source>Writes a copy of a map in which polygons have corrected the classes. A polygon says 'this is Forest' or, with a class to replace, 'Cleared becomes Water in here'. The polygons act in the order of their layer, each on what the earlier ones left.</source>
<translation>Grava uma cópia de um mapa com as classes corrigidas por polígonos. Um polígono diz 'isto é Floresta' ou, com uma classe a substituir, 'aqui dentro, Desmatado vira Água'. Os polígonos atuam na ordem da sua camada, cada um sobre o resultado dos anteriores.</translation>
</message>
<message>
<source>Classes are given by name or by code, and one that the map lacks is added. Pixels without data stay so, unless the class to replace is 'nodata'. The class 'nodata' erases.</source>
<translation>As classes são dadas por nome ou por código, e as que faltam no mapa são acrescentadas. Os pixels sem dados continuam assim, a menos que a classe a substituir seja 'nodata'. A classe 'nodata' apaga.</translation>
</message>
<message>
<source>The map records its corrections. Smooth it first and assess it afterwards.</source>
<translation>O mapa registra as suas correções. Suavize-o antes e avalie-o depois.</translation>
</message>
<message>
<source>Size in pixels</source>
<translation>Tamanho em pixels</translation>
</message>
<message>
<source>The side of the square scene.</source>
<translation>O lado da cena quadrada.</translation>
</message>
<message>
<source>Simulated image</source>
<translation>Imagem simulada</translation>
</message>
<message>
<source>Blue, green, red and three infrared bands.</source>
<translation>Azul, verde, vermelho e três bandas do infravermelho.</translation>
</message>
<message>
<source>Simulated training polygons</source>
<translation>Polígonos de treinamento simulados</translation>
</message>
<message>
<source>Up to twelve for each class.</source>
<translation>Até doze por classe.</translation>
</message>
<message>
<source>Simulated reference points</source>
<translation>Pontos de referência simulados</translation>
</message>
<message>
<source>A simple random sample, which carries its design.</source>
<translation>Uma amostra aleatória simples, que traz seu delineamento.</translation>
</message>
<message>
<source>Simulated true classes</source>
<translation>Classes verdadeiras simuladas</translation>
</message>
<message>
<source>The class of every pixel.</source>
<translation>A classe de cada pixel.</translation>
</message>
<message>
<source>A cloudy year</source>
<translation>Um ano nublado</translation>
</message>
<message>
<source>A time series of twelve dates in place of one clear image. The classes follow their seasons, and clouds are nodata.</source>
<translation>Uma série temporal de doze datas em vez de uma imagem sem nuvens. As classes acompanham as estações, e as nuvens ficam sem dados.</translation>
</message>
<message>
<source>Example scene (simulated)</source>
<translation>Cena de exemplo (simulada)</translation>
</message>
<message>
<source>Simulates a small landscape to try the classifiers and the accuracy assessment on. It has six bands of reflectance at 10 m, training polygons, and random reference points that keep clear of them. Both layers have the fields 'class' and 'code'.</source>
<translation>Simula uma pequena paisagem para experimentar os classificadores e a avaliação da acurácia. Ela tem seis bandas de reflectância com 10 m, polígonos de treinamento e pontos de referência aleatórios que ficam fora deles. As duas camadas têm os campos 'class' e 'code'.</translation>
</message>
<message>
<source>This scene is simulated. Its accuracies say nothing about real imagery.</source>
<translation>Esta cena é simulada. Suas acurácias nada dizem sobre imagens reais.</translation>
</message>
<message>
<source>Blind copy</source>
<translation>Cópia cega</translation>
</message>
<message>
<source>For one interpreter.</source>
<translation>Para um intérprete.</translation>
</message>
<message>
<source>Export a sample for an interpreter</source>
<translation>Exportar uma amostra para um intérprete</translation>
</message>
<message>
<source>Writes a blind copy of a sample: each point's number and place, with empty fields for its class, an 'unsure' flag and a note. Nothing in it tells what the map says.</source>
<translation>Grava uma cópia cega de uma amostra: o número e a posição de cada ponto, com campos vazios para a classe, uma marca de dúvida ('unsure') e uma nota. Nada nela revela o que o mapa diz.</translation>
</message>
<message>
<source>Save it as .csv for Collect Earth Online, .xlsx for a spreadsheet or .gpkg for QGIS. Keep the sample: the answers are joined back to it.</source>
<translation>Salve-a como .csv para o Collect Earth Online, .xlsx para uma planilha ou .gpkg para o QGIS. Guarde a amostra: as respostas serão unidas a ela.</translation>
</message>
<message>
<source>Trees</source>
<translation>Árvores</translation>
</message>
<message>
<source>More trees give steadier votes, and take longer.</source>
<translation>Mais árvores dão votos mais estáveis, e levam mais tempo.</translation>
</message>
<message>
<source>Fewest pixels in a leaf</source>
<translation>Mínimo de pixels por folha</translation>
</message>
<message>
<source>Larger leaves give a smoother map, which helps where some labels are wrong.</source>
<translation>Folhas maiores dão um mapa mais suave, o que ajuda se alguns rótulos estão errados.</translation>
</message>
<message>
<source>Greatest depth</source>
<translation>Profundidade máxima</translation>
</message>
<message>
<source>The most splits between a tree's root and a leaf. Left empty, trees grow in full.</source>
<translation>O máximo de divisões entre a raiz de uma árvore e uma folha. Se vazio, as árvores crescem por completo.</translation>
</message>
<message>
<source>Bands tried at each split</source>
<translation>Bandas testadas em cada divisão</translation>
</message>
<message>
<source>Left empty, it is the square root of the number of bands.</source>
<translation>Se vazio, é a raiz quadrada do número de bandas.</translation>
</message>
<message>
<source>Proportional</source>
<translation>Proporcional</translation>
</message>
<message>
<source>Balanced</source>
<translation>Balanceado</translation>
</message>
<message>
<source>Class weights</source>
<translation>Pesos das classes</translation>
</message>
<message>
<source>Proportional lets every training pixel count alike, so classes with more pixels gain ground. Balanced lets every class count alike, which finds more of the rare ones.</source>
<translation>Proporcional faz cada pixel de treinamento contar igualmente, então as classes com mais pixels ganham terreno. Balanceado faz cada classe contar igualmente, o que detecta melhor as raras.</translation>
</message>
<message>
<source>Most training pixels for one tree</source>
<translation>Máximo de pixels de treinamento por árvore</translation>
</message>
<message>
<source>Each tree draws its own sample of at most this many, which bounds the time to train.</source>
<translation>Cada árvore sorteia a sua própria amostra de no máximo este tamanho, o que limita o tempo de treinamento.</translation>
</message>
<message>
<source>Two bands: the share of votes of the winning class, and its margin over the runner-up.</source>
<translation>Duas bandas: a proporção de votos da classe vencedora, e a sua margem sobre a segunda.</translation>
</message>
<message>
<source>A band with the share of votes for each class.</source>
<translation>Uma banda com a proporção de votos para cada classe.</translation>
</message>
<message>
<source>Grows many decision trees with random cuts, and lets them vote. Like a random forest, it needs no tuning and takes bands in any mix of units. It is often a little more accurate, and needs no further Python packages.</source>
<translation>Constrói muitas árvores de decisão com cortes aleatórios (extra trees) e as faz votar. Como a floresta aleatória, não precisa de ajuste e aceita bandas em qualquer mistura de unidades. Costuma ser um pouco mais acurado e não precisa de outros pacotes Python.</translation>
</message>
<message>
<source>By default, that of the mask.</source>
<translation>Por padrão, a da máscara.</translation>
</message>
<message>
<source>First date</source>
<translation>Data inicial</translation>
</message>
<message>
<source>Such as 2023-05-31.</source>
<translation>Por exemplo, 2023-05-31.</translation>
</message>
<message>
<source>Last date</source>
<translation>Data final</translation>
</message>
<message>
<source>Collection</source>
<translation>Coleção</translation>
</message>
<message>
<source>Its id. Without a catalogue: sentinel-2-l2a (the default), sentinel-2-c1-l2a or landsat-c2-l2.</source>
<translation>O seu id. Sem um catálogo: sentinel-2-l2a (o padrão), sentinel-2-c1-l2a ou landsat-c2-l2.</translation>
</message>
<message>
<source>Catalogue</source>
<translation>Catálogo</translation>
</message>
<message>
<source>The address of a STAC API, the name of a STAC connection in QGIS, or a file of saved items.</source>
<translation>O endereço de uma API STAC, o nome de uma conexão STAC do QGIS ou um arquivo de itens salvos.</translation>
</message>
<message>
<source>Most cloud (%)</source>
<translation>Máximo de nuvens (%)</translation>
</message>
<message>
<source>Scenes that the catalogue calls cloudier are left out.</source>
<translation>As cenas com mais nuvens, segundo o catálogo, ficam de fora.</translation>
</message>
<message>
<source>CRS of the extent</source>
<translation>SRC da extensão</translation>
</message>
<message>
<source>By default its own or, if it has none, degrees of WGS 84.</source>
<translation>Por padrão, o dela própria ou, se não tiver, graus em WGS 84.</translation>
</message>
<message>
<source>Scale</source>
<translation>Escala</translation>
</message>
<message>
<source>In place of the catalogue's: reflectance is value × scale + offset.</source>
<translation>No lugar da do catálogo: a reflectância é valor × escala + deslocamento.</translation>
</message>
<message>
<source>Offset</source>
<translation>Deslocamento</translation>
</message>
<message>
<source>Added after the scale.</source>
<translation>Somado após a escala.</translation>
</message>
<message>
<source>With their licences and credits.</source>
<translation>Com suas licenças e créditos.</translation>
</message>
<message>
<source>Credits</source>
<translation>Créditos</translation>
</message>
<message>
<source>Find imagery</source>
<translation>Buscar imagens</translation>
</message>
<message>
<source>Fetches an image without clouds, or a time series, for an area and a span of dates. It searches a STAC catalogue on the internet, and reads only the pixels that it needs.</source>
<translation>Baixa uma imagem sem nuvens, ou uma série temporal, para uma área e um intervalo de datas. Pesquisa um catálogo STAC na internet e lê só os pixels de que precisa.</translation>
</message>
<message>
<source>Sentinel-2 and Landsat need no account. The result is in reflectance, in the scenes' own CRS. A run that was interrupted goes on where it stopped.</source>
<translation>O Sentinel-2 e o Landsat não exigem conta. O resultado vem em reflectância, no SRC das próprias cenas. Uma execução interrompida continua de onde parou.</translation>
</message>
<message>
<source>Superpixel size (pixels)</source>
<translation>Tamanho do superpixel (pixels)</translation>
</message>
<message>
<source>The typical width of one. Keep it below that of the narrowest fields or crowns to map. Larger ones see further.</source>
<translation>A largura típica de um deles. Mantenha-a abaixo da dos talhões ou copas mais estreitos a mapear. Os maiores enxergam mais longe.</translation>
</message>
<message>
<source>Weight of a pixel's own spectrum</source>
<translation>Peso do espectro do próprio pixel</translation>
</message>
<message>
<source>From 0, where only the superpixels count, to 1, where only the pixel does. If empty, it is a third, or more where the cover changes within superpixels.</source>
<translation>De 0, em que só os superpixels contam, a 1, em que só o pixel conta. Se ficar vazio, é um terço, ou mais onde a cobertura muda dentro dos superpixels.</translation>
</message>
<message>
<source>Attention heads</source>
<translation>Cabeças de atenção</translation>
</message>
<message>
<source>Each weighs a superpixel's neighbours in its own way.</source>
<translation>Cada uma pondera os vizinhos de um superpixel à sua maneira.</translation>
</message>
<message>
<source>Training steps</source>
<translation>Passos de treinamento</translation>
</message>
<message>
<source>How many times the weights are updated.</source>
<translation>Quantas vezes os pesos são atualizados.</translation>
</message>
<message>
<source>Learn which neighbours matter</source>
<translation>Aprender quais vizinhos importam</translation>
</message>
<message>
<source>Without attention, all of a superpixel's neighbours count alike.</source>
<translation>Sem atenção, todos os vizinhos de um superpixel contam igualmente.</translation>
</message>
<message>
<source>Model interactions between neighbours</source>
<translation>Modelar as interações entre vizinhos</translation>
</message>
<message>
<source>Adds the products of the messages of each pair of neighbours.</source>
<translation>Acrescenta os produtos das mensagens de cada par de vizinhos.</translation>
</message>
<message>
<source>Learn from unlabelled superpixels</source>
<translation>Aprender com os superpixels sem rótulo</translation>
</message>
<message>
<source>Spreads the labels and the network's probabilities within fields, and trains on those too.</source>
<translation>Propaga os rótulos e as probabilidades da rede dentro dos talhões, e treina também com eles.</translation>
</message>
<message>
<source>Graph attention network</source>
<translation>Rede de atenção em grafos</translation>
</message>
<message>
<source>Divides the scene into superpixels and classifies each from itself, those that it touches and similar ones nearby, with a network that learns from labelled and unlabelled places. Each pixel's own spectrum then sharpens the borders. It gains most where fields or stands are many pixels wide and labels are few. Training needs SciPy; a saved model does not.</source>
<translation>Divide a cena em superpixels e classifica cada um a partir dele mesmo, dos que ele toca e de outros semelhantes próximos, com uma rede que aprende com locais com e sem rótulo. Depois, o espectro de cada pixel refina os limites. O ganho é maior onde os talhões ou povoamentos têm muitos pixels de largura e há poucos rótulos. O treinamento precisa do SciPy; um modelo salvo, não.</translation>
</message>
<message>
<source>Places to suggest for more samples</source>
<translation>Locais a sugerir para mais amostras</translation>
</message>
<message>
<source>Spots that are unlike the samples so far, or in doubt between two classes.</source>
<translation>Locais diferentes das amostras atuais, ou em dúvida entre duas classes.</translation>
</message>
<message>
<source>Features ranked by doubt</source>
<translation>Feições ordenadas pela dúvida</translation>
</message>
<message>
<source>Each feature with the probability that its label is wrong.</source>
<translation>Cada feição com a probabilidade de seu rótulo estar errado.</translation>
</message>
<message>
<source>Places for more samples</source>
<translation>Locais para mais amostras</translation>
</message>
<message>
<source>Points where another sample would help most, each with its reason.</source>
<translation>Pontos onde outra amostra ajudaria mais, cada um com seu motivo.</translation>
</message>
<message>
<source>Separability</source>
<translation>Separabilidade</translation>
</message>
<message>
<source>A row for each class and band.</source>
<translation>Uma linha por classe e banda.</translation>
</message>
<message>
<source>ENVI spectral libraries (*.sli)</source>
<translation>Bibliotecas espectrais ENVI (*.sli)</translation>
</message>
<message>
<source>Class signatures</source>
<translation>Assinaturas das classes</translation>
</message>
<message>
<source>Each class's mean spectrum, as a spectral library.</source>
<translation>O espectro médio de cada classe, como biblioteca espectral.</translation>
</message>
<message>
<source>Labels to check</source>
<translation>Rótulos a verificar</translation>
</message>
<message>
<source>Jeffries-Matusita distance of the closest pair</source>
<translation>Distância de Jeffries-Matusita do par mais próximo</translation>
</message>
<message>
<source>Held-out error between the two most confused classes</source>
<translation>Erro em amostras reservadas entre as duas classes mais confundidas</translation>
</message>
<message>
<source>Inspect training data</source>
<translation>Inspecionar dados de treinamento</translation>
</message>
<message>
<source>Finds the faults in training data before they reach a map. The report shows each class's signature, how well each pair of classes separates, which bands matter, and which classes are thin, outnumbered or made of two kinds of spectrum.</source>
<translation>Encontra as falhas dos dados de treinamento antes que cheguem a um mapa. O relatório mostra a assinatura de cada classe, o quanto cada par de classes se separa, quais bandas importam e quais classes são escassas, minoritárias ou têm dois tipos de espectro.</translation>
</message>
<message>
<source>The layer ranks the training features by how likely their label is wrong, and names the class that each resembles. Look at those marked 'check' on the imagery, and correct them in your own layer. A label raster is judged patch by patch.</source>
<translation>A camada ordena as feições de treinamento pela probabilidade de o rótulo estar errado e indica a classe com que cada uma se parece. Veja nas imagens as marcadas com 'check' e corrija-as na sua própria camada. Um raster de rótulos é avaliado mancha por mancha.</translation>
</message>
<message>
<source>Join answers to a sample</source>
<translation>Unir respostas a uma amostra</translation>
</message>
<message>
<source>Copies a sample, with its whole design, and fills in the labels that came back from its interpreters. Rows are matched by the points' numbers and checked by their places.</source>
<translation>Copia uma amostra, com todo o seu delineamento, e preenche os rótulos devolvidos pelos intérpretes. As linhas são associadas pelos números dos pontos e conferidas pelas suas posições.</translation>
</message>
<message>
<source>Where labels differ, 'to_settle' is 1 and 'reference' has the commonest meanwhile. The dock leads through those points.</source>
<translation>Onde os rótulos diferem, 'to_settle' é 1 e 'reference' fica, por enquanto, com o mais frequente. O painel guia você por esses pontos.</translation>
</message>
<message>
<source>Clusters</source>
<translation>Grupos</translation>
</message>
<message>
<source>How many to find. Ask for more than the classes that you expect, and merge them afterwards.</source>
<translation>Quantos procurar. Peça mais do que as classes que você espera, e junte-os depois.</translation>
</message>
<message>
<source>Give every band the same weight</source>
<translation>Dar o mesmo peso a todas as bandas</translation>
</message>
<message>
<source>Divides each band by its standard deviation. Use it where the bands are in different units, such as reflectance and height. It is always on for added indices and terrain, and for long time series.</source>
<translation>Divide cada banda pelo seu desvio padrão. Use quando as bandas estiverem em unidades diferentes, como reflectância e altura. Fica sempre ativado com índices e relevo adicionados, e em séries temporais longas.</translation>
</message>
<message>
<source>Random starts</source>
<translation>Inicializações aleatórias</translation>
</message>
<message>
<source>Runs from different random centres. The one with the tightest clusters is kept.</source>
<translation>Execuções a partir de centros aleatórios diferentes. É mantida a de grupos mais compactos.</translation>
</message>
<message>
<source>Most iterations</source>
<translation>Máximo de iterações</translation>
</message>
<message>
<source>For each start. It ends earlier once the centres stop moving.</source>
<translation>Para cada início. Termina antes se os centros param de se mover.</translation>
</message>
<message>
<source>Largest distance</source>
<translation>Distância máxima</translation>
</message>
<message>
<source>Leave a pixel unclassified if it lies further than this from its cluster's centre.</source>
<translation>Deixa um pixel não classificado se ele dista mais que isto do centro do seu grupo.</translation>
</message>
<message>
<source>Two bands: the distance of the winning class, and its margin over the runner-up.</source>
<translation>Duas bandas: a distância da classe vencedora, e a sua margem sobre a segunda.</translation>
</message>
<message>
<source>A band with the distance for each class.</source>
<translation>Uma banda com a distância para cada classe.</translation>
</message>
<message>
<source>The clusters' centres, to apply to other scenes.</source>
<translation>Os centros dos grupos, para aplicar a outras cenas.</translation>
</message>
<message>
<source>K-means (unsupervised)</source>
<translation>K-médias (não supervisionado)</translation>
</message>
<message>
<source>Groups pixels with similar spectra into clusters, without any training data. It shows what the imagery can tell apart, but a cluster is not a land-cover class until you have looked at it and named it.</source>
<translation>Reúne em grupos os pixels de espectro semelhante, sem dados de treinamento. Mostra o que as imagens permitem distinguir, mas um grupo só é uma classe de cobertura da terra depois que você o examina e nomeia.</translation>
</message>
<message>
<source>The clusters are found in a random sample of the pixels inside the mask and the extent, and numbered from dark to bright. Every pixel then goes to the nearest centre. The log lists the centres and the mapped areas.</source>
<translation>Os grupos são encontrados em uma amostra aleatória dos pixels dentro da máscara e da extensão, e numerados do escuro ao claro. Depois, cada pixel vai para o centro mais próximo. O log lista os centros e as áreas mapeadas.</translation>
</message>
<message>
<source>Each point is labelled for the pixel of this map that it lies in.</source>
<translation>Cada ponto é rotulado para o pixel deste mapa em que cai.</translation>
</message>
<message>
<source>Finer reference</source>
<translation>Referência mais fina</translation>
</message>
<message>
<source>Cover class</source>
<translation>Classe de cobertura</translation>
</message>
<message>
<source>A name or code in the reference. Leave it empty to take the commonest class.</source>
<translation>Um nome ou código da referência. Deixe vazio para usar a classe mais frequente.</translation>
</message>
<message>
<source>Cover threshold</source>
<translation>Limiar de cobertura</translation>
</message>
<message>
<source>The share of a map pixel, from 0 to 1, that the cover class must reach.</source>
<translation>A proporção de um pixel do mapa, de 0 a 1, que a classe de cobertura deve atingir.</translation>
</message>
<message>
<source>Label points from a finer raster</source>
<translation>Rotular pontos com um raster mais fino</translation>
</message>
<message>
<source>Labels sample points from a reference raster that is finer than the map. Each point stands for the map pixel that it lies in, and takes the commonest class there.</source>
<translation>Rotula pontos amostrais a partir de um raster de referência mais fino que o mapa. Cada ponto representa o pixel do mapa em que cai e recebe a classe mais frequente nele.</translation>
</message>
<message>
<source>For a legend such as 'forest is at least 30% trees', name the cover class and its threshold. Pixels below the threshold take the commonest of the other classes.</source>
<translation>Para uma legenda como 'floresta é ao menos 30% de árvores', indique a classe de cobertura e o seu limiar. Os pixels abaixo do limiar recebem a mais frequente das outras classes.</translation>
</message>
<message>
<source>The output is a copy of the points with the label in 'reference' and each class's share in 'ref_shares'. Points that already have a label keep it.</source>
<translation>A saída é uma cópia dos pontos com o rótulo em 'reference' e a proporção de cada classe em 'ref_shares'. Os pontos que já têm rótulo o mantêm.</translation>
</message>
<message>
<source>They are put in order of date. Without dates, drag them into order.</source>
<translation>Eles são ordenados por data. Sem datas, arraste-os para ordená-los.</translation>
</message>
<message>
<source>One for each map, in the order of the list above, such as 2000, 2010 or 2020-06-30. Left empty, they are those of the maps' imagery, or those in the layers' or files' names.</source>
<translation>Uma para cada mapa, na ordem da lista acima, como 2000, 2010 ou 2020-06-30. Se ficar vazio, são as das imagens dos mapas, ou as dos nomes das camadas ou dos arquivos.</translation>
</message>
<message>
<source>Change map</source>
<translation>Mapa de mudanças</translation>
</message>
<message>
<source>A class for each change, such as 'Forest to Crops'.</source>
<translation>Uma classe para cada mudança, como 'Floresta to Cultivos'.</translation>
</message>
<message>
<source>Table of changes (transitions)</source>
<translation>Tabela de mudanças (transições)</translation>
</message>
<message>
<source>A row for each change from one class to another in each period, with its hectares.</source>
<translation>Uma linha para cada mudança de uma classe para outra em cada período, com os seus hectares.</translation>
</message>
<message>
<source>Gain and loss</source>
<translation>Ganhos e perdas</translation>
</message>
<message>
<source>Each class's gain, loss, net change and annual rate in each period.</source>
<translation>O ganho, a perda, a mudança líquida e a taxa anual de cada classe em cada período.</translation>
</message>
<message>
<source>What became what (transition matrix)</source>
<translation>O que virou o quê (matriz de transição)</translation>
</message>
<message>
<source>Hectares, from the first date in rows to the last in columns.</source>
<translation>Hectares, da primeira data nas linhas para a última nas colunas.</translation>
</message>
<message>
<source>Areas through time, a flow chart and the matrices.</source>
<translation>As áreas ao longo do tempo, um diagrama de fluxos e as matrizes.</translation>
</message>
<message>
<source>Area that changed class (ha)</source>
<translation>Área que mudou de classe (ha)</translation>
</message>
<message>
<source>Share of the area that changed class</source>
<translation>Proporção da área que mudou de classe</translation>
</message>
<message>
<source>Land-cover change</source>
<translation>Mudança de cobertura da terra</translation>
</message>
<message>
<source>Compares maps of two or more dates, and gives what changed into what. Classes are matched by name, or by code where they have no names, and the maps are put on the earliest one's grid.</source>
<translation>Compara mapas de duas ou mais datas e indica o que se converteu em quê. As classes são pareadas pelo nome, ou pelo código se não tiverem nome, e os mapas são levados à grade do mais antigo.</translation>
</message>
<message>
<source>Only pixels that have a class on every date are compared, so clouds and gaps never count as change. The change map runs from the first date to the last.</source>
<translation>Só são comparados os pixels com classe em todas as datas, de modo que nuvens e lacunas nunca contam como mudança. O mapa de mudanças vai da primeira data à última.</translation>
</message>
<message>
<source>To turn its classes into a few, such as loss, gain and stable, use 'Merge and recode classes'.</source>
<translation>Para reduzir as suas classes a poucas, como perda, ganho e estável, use 'Mesclar e recodificar classes'.</translation>
</message>
<message>
<source>An error in either map shows as change. For areas adjusted for error, give the change map to the sampling design and then to the accuracy assessment.</source>
<translation>Um erro em qualquer dos mapas aparece como mudança. Para obter áreas ajustadas pelo erro, passe o mapa de mudanças ao delineamento amostral e depois à avaliação da acurácia.</translation>
</message>
<message>
<source>Leave a pixel unclassified if it lies further than this from its nearest class, in standard deviations. A typical pixel lies at about the square root of the number of bands.</source>
<translation>Deixa um pixel não classificado se ele dista mais que isto da classe mais próxima, em desvios padrão. Um pixel típico dista cerca da raiz quadrada do número de bandas.</translation>
</message>
<message>
<source>Two bands: the Mahalanobis distance of the winning class, and its margin over the runner-up.</source>
<translation>Duas bandas: a distância de Mahalanobis da classe vencedora, e a sua margem sobre a segunda.</translation>
</message>
<message>
<source>A band with the Mahalanobis distance for each class.</source>
<translation>Uma banda com a distância de Mahalanobis para cada classe.</translation>
</message>
<message>
<source>Gives a pixel to the class whose mean is nearest, measured in the spread that all classes share. It allows for correlated bands and for bands in different units, and needs fewer samples than maximum likelihood.</source>
<translation>Atribui o pixel à classe de média mais próxima, medida pela dispersão comum a todas as classes. Leva em conta bandas correlacionadas e bandas em unidades diferentes, e precisa de menos amostras que a máxima verossimilhança.</translation>
</message>
<message>
<source>Minimum mapping unit</source>
<translation>Unidade mínima de mapeamento</translation>
</message>
<message>
<source>The smallest patch to keep. Smaller ones join their largest neighbour. 0 keeps them all.</source>
<translation>A menor mancha a manter. As menores se juntam à sua maior vizinha. 0 mantém todas.</translation>
</message>
<message>
<source>Pixels</source>
<translation>Pixels</translation>
</message>
<message>
<source>Hectares</source>
<translation>Hectares</translation>
</message>
<message>
<source>Unit of the minimum</source>
<translation>Unidade do mínimo</translation>
</message>
<message>
<source>Hectares are rounded to the nearest number of pixels.</source>
<translation>Os hectares são arredondados para o número de pixels mais próximo.</translation>
</message>
<message>
<source>Polygons</source>
<translation>Polígonos</translation>
</message>
<message>
<source>One for each patch.</source>
<translation>Um por mancha.</translation>
</message>
<message>
<source>Map to polygons</source>
<translation>Mapa para polígonos</translation>
</message>
<message>
<source>Gives a polygon for each patch of a map, with the code and the name of its class and its hectares. Hectares are true ground areas in any CRS, and add up to the class areas.</source>
<translation>Gera um polígono para cada mancha de um mapa, com o código e o nome da sua classe e os seus hectares. Os hectares são áreas reais no terreno em qualquer SRC, e a sua soma dá as áreas das classes.</translation>
</message>
<message>
<source>The outlines follow the pixels, and leave neither gaps nor overlaps. A speckled map gives very many polygons: set a minimum mapping unit, or smooth the map first.</source>
<translation>Os contornos seguem os pixels, sem deixar lacunas nem sobreposições. Um mapa com muitos pixels isolados gera muitíssimos polígonos: defina uma unidade mínima de mapeamento ou suavize o mapa antes.</translation>
</message>
<message>
<source>Index</source>
<translation>Índice</translation>
</message>
<message>
<source>Left empty, it is MNDWI, or NDWI if there is no short-wave infrared band.</source>
<translation>Se ficar vazio, é o MNDWI, ou o NDWI se não houver banda de infravermelho de ondas curtas.</translation>
</message>
<message>
<source>Otsu's threshold</source>
<translation>Limiar de Otsu</translation>
</message>
<message>
<source>Zero</source>
<translation>Zero</translation>
</message>
<message>
<source>Nearest neighbours</source>
<translation>Vizinhos mais próximos</translation>
</message>
<message>
<source>Rule to tell water from land</source>
<translation>Regra para separar a água da terra</translation>
</message>
<message>
<source>Otsu's threshold adapts to the scene, and is used only where it parts water from land. Zero is the textbook cut, for reflectance. Nearest neighbours learns the cut from samples.</source>
<translation>O limiar de Otsu se adapta à cena e só é usado se separar a água da terra. Zero é o corte clássico, para reflectância. Vizinhos mais próximos aprende o corte a partir de amostras.</translation>
</message>
<message>
<source>Or a threshold of your own</source>
<translation>Ou um limiar próprio</translation>
</message>
<message>
<source>Water is above this value of the index, whatever the rule.</source>
<translation>É água o que supera este valor do índice, qualquer que seja a regra.</translation>
</message>
<message>
<source>Water mask</source>
<translation>Máscara de água</translation>
</message>
<message>
<source>1 for water and 0 for land.</source>
<translation>1 para água e 0 para terra.</translation>
</message>
<message>
<source>Water polygons</source>
<translation>Polígonos de água</translation>
</message>
<message>
<source>One for each body of water, with its hectares.</source>
<translation>Um por corpo d'água, com seus hectares.</translation>
</message>
<message>
<source>The area, and the index's histogram with the cut.</source>
<translation>A área e o histograma do índice com o corte.</translation>
</message>
<message>
<source>Area of water (ha)</source>
<translation>Área de água (ha)</translation>
</message>
<message>
<source>Share of the area that is water</source>
<translation>Proporção da área que é água</translation>
</message>
<message>
<source>Index value above which a pixel is water</source>
<translation>Valor do índice acima do qual um pixel é água</translation>
</message>
<message>
<source>Map water</source>
<translation>Mapear a água</translation>
</message>
<message>
<source>Maps open water from a water index, with no training. The mask is 1 for water and 0 for land.</source>
<translation>Mapeia as águas abertas a partir de um índice de água, sem treinamento. A máscara vale 1 para água e 0 para terra.</translation>
</message>
<message>
<source>By default it cuts MNDWI, or NDWI if there is no short-wave infrared band, at Otsu's threshold. The cut is kept only if it parts water from land, so a dry scene stays dry and an all-water scene stays water.</source>
<translation>Por padrão, corta o MNDWI, ou o NDWI se não houver banda de infravermelho de ondas curtas, no limiar de Otsu. O corte só é mantido se separar a água da terra, de modo que uma cena seca continua seca e uma toda de água continua água.</translation>
</message>
<message>
<source>Bright snow and cloud then count as land. Deep shadow looks like water to every index, so mask it. Training samples are needed only for the rule 'nearest neighbours'.</source>
<translation>Neve e nuvens brilhantes contam então como terra. Sombra profunda parece água em todos os índices, por isso mascare-a. Só a regra 'vizinhos mais próximos' precisa de amostras de treinamento.</translation>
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
<translation>Com probabilidades a priori iguais, o quanto você desenhou de uma classe não move nenhuma fronteira. As proporcionais seguem o número de pixels de treinamento, o que convém a uma amostra aleatória da cena.</translation>
</message>
<message>
<source>Or your own prior probabilities</source>
<translation>Ou probabilidades a priori próprias</translation>
</message>
<message>
<source>Each class's expected share of the scene, in any unit. These replace the choice above.</source>
<translation>A proporção esperada de cada classe na cena, em qualquer unidade. Substituem a opção acima.</translation>
</message>
<message>
<source>Reject probability</source>
<translation>Probabilidade de rejeição</translation>
</message>
<message>
<source>Leave a pixel unclassified if fewer than this share of its class's pixels would lie as far from the class mean. 0 classifies every pixel; 0.001 is a mild limit.</source>
<translation>Deixa um pixel não classificado se a proporção de pixels da sua classe que ficariam tão longe da média for menor que esta. 0 classifica todos os pixels; 0.001 é um limite brando.</translation>
</message>
<message>
<source>Models each class as a normal distribution and gives a pixel to the likeliest class. It is the usual first choice where each class has one kind of spectrum. Covariances are regularised, more so with few samples, so it also works with those or with hundreds of bands.</source>
<translation>Modela cada classe como uma distribuição normal e atribui o pixel à classe mais provável. É a primeira escolha habitual quando cada classe tem um só tipo de espectro. As covariâncias são regularizadas, tanto mais quanto menos amostras houver, por isso também funciona com poucas amostras ou centenas de bandas.</translation>
</message>
<message>
<source>Leave a pixel unclassified if it lies further than this from its nearest class, in the image's units after any scale and offset. With mixed units, in those of the first band.</source>
<translation>Deixa um pixel sem classificar se estiver mais longe que isto da classe mais próxima, nas unidades da imagem após a escala e o deslocamento, se houver. Com unidades mistas, nas da primeira banda.</translation>
</message>
<message>
<source>Gives a pixel to the class whose mean spectrum is nearest. It is the simplest method and works from one pixel a class, but it ignores the spread of the classes. Bands in mixed units are put on one scale.</source>
<translation>Atribui o pixel à classe de espectro médio mais próximo. É o método mais simples e funciona com um só pixel por classe, mas ignora a dispersão das classes. Bandas em unidades mistas são postas em uma mesma escala.</translation>
</message>
<message>
<source>Neighbours</source>
<translation>Vizinhos</translation>
</message>
<message>
<source>How many training pixels vote. More give a smoother map, but outvote small classes.</source>
<translation>Quantos pixels de treinamento votam. Mais deles dão um mapa mais suave, mas deixam as classes pequenas em minoria.</translation>
</message>
<message>
<source>Uniform</source>
<translation>Uniforme</translation>
</message>
<message>
<source>Distance</source>
<translation>Distância</translation>
</message>
<message>
<source>Votes</source>
<translation>Votos</translation>
</message>
<message>
<source>Uniform votes count alike. Distance votes count by one over the distance.</source>
<translation>Os votos uniformes contam igualmente. Os votos por distância contam pelo inverso da distância.</translation>
</message>
<message>
<source>Most training pixels</source>
<translation>Máximo de pixels de treinamento</translation>
</message>
<message>
<source>Beyond this number a random sample is used, because the time to map grows with it.</source>
<translation>Acima deste número usa-se uma amostra aleatória, porque o tempo de mapeamento cresce com ele.</translation>
</message>
<message>
<source>Gives a pixel the class that most of its nearest training pixels have, on standardised bands. It assumes nothing about the shape of a class, and is the slowest method. The search is exact. A tied vote goes to the class with the nearest pixel, and of equally distant pixels, those of the lower class code come first.</source>
<translation>Atribui ao pixel a classe majoritária entre os pixels de treinamento mais próximos, com as bandas padronizadas. Não pressupõe nada sobre a forma das classes, e é o método mais lento. A busca é exata. Um empate favorece a classe com o pixel mais próximo e, entre pixels equidistantes, vêm primeiro os de menor código de classe.</translation>
</message>
<message>
<source>Hidden layers</source>
<translation>Camadas ocultas</translation>
</message>
<message>
<source>The number of units in each hidden layer, such as 64 or 64; 32.</source>
<translation>O número de unidades de cada camada oculta, como 64 ou 64; 32.</translation>
</message>
<message>
<source>Most epochs</source>
<translation>Máximo de épocas</translation>
</message>
<message>
<source>Passes over the training pixels. Training stops earlier once the loss no longer falls.</source>
<translation>Passagens pelos pixels de treinamento. O treinamento termina antes se a perda deixa de cair.</translation>
</message>
<message>
<source>Learning rate</source>
<translation>Taxa de aprendizado</translation>
</message>
<message>
<source>The step size of the Adam optimiser.</source>
<translation>O tamanho do passo do otimizador Adam.</translation>
</message>
<message>
<source>Weight penalty</source>
<translation>Penalização dos pesos</translation>
</message>
<message>
<source>The L2 penalty on the weights, set against the loss summed over all training pixels. Higher values give smoother boundaries.</source>
<translation>A penalização L2 dos pesos, em relação à perda somada sobre todos os pixels de treinamento. Valores maiores dão fronteiras mais suaves.</translation>
</message>
<message>
<source>Trains a multilayer perceptron by back-propagation on standardised bands. It learns boundaries of any shape, so it suits mixed classes, and it is often the most accurate method where samples are plentiful.</source>
<translation>Treina um perceptron multicamadas por retropropagação, com as bandas padronizadas. Aprende fronteiras de qualquer forma, por isso convém a classes mistas, e costuma ser o método mais acurado quando há muitas amostras.</translation>
</message>
<message>
<source>Standard deviations from the mean</source>
<translation>Desvios padrão a partir da média</translation>
</message>
<message>
<source>How far a box reaches to either side in every band. Classes that are not named get 3.</source>
<translation>Quanto uma caixa se estende para cada lado em cada banda. As classes não informadas recebem 3.</translation>
</message>
<message>
<source>Two bands: the membership of the winning class, and its margin over the runner-up.</source>
<translation>Duas bandas: a pertinência da classe vencedora, e a sua margem sobre a segunda.</translation>
</message>
<message>
<source>A band with the membership for each class.</source>
<translation>Uma banda com a pertinência para cada classe.</translation>
</message>
<message>
<source>Draws a box around each class's mean, so many standard deviations wide in every band. A pixel in several boxes goes to the nearest mean, and one in none is left unclassified. It shows what the training data do not cover, but is seldom the most accurate method.</source>
<translation>Traça uma caixa ao redor da média de cada classe, com tantos desvios padrão em cada banda. Um pixel que cai em várias caixas vai para a média mais próxima, e o que não cai em nenhuma fica não classificado. Mostra o que os dados de treinamento não cobrem, mas raramente é o método mais acurado.</translation>
</message>
<message>
<source>Grows many decision trees, each on its own random sample, and lets them vote. It needs no tuning, takes bands in any mix of units, and copes with classes that have several kinds of spectrum. Training needs scikit-learn; a saved model does not.</source>
<translation>Constrói muitas árvores de decisão, cada uma com a sua própria amostra aleatória, e as faz votar. Não precisa de ajuste, aceita bandas em qualquer mistura de unidades e lida com classes com vários tipos de espectro. O treinamento precisa do scikit-learn; um modelo salvo, não.</translation>
</message>
<message>
<source>Class table</source>
<translation>Tabela de classes</translation>
</message>
<message>
<source>A row for each class to change.</source>
<translation>Uma linha para cada classe a alterar.</translation>
</message>
<message>
<source>Recoded map</source>
<translation>Mapa recodificado</translation>
</message>
<message>
<source>With its legend, and a record of the recoding.</source>
<translation>Com a sua legenda e um registro da recodificação.</translation>
</message>
<message>
<source>Classes of the new map</source>
<translation>Classes do novo mapa</translation>
</message>
<message>
<source>Merge and recode classes</source>
<translation>Mesclar e recodificar classes</translation>
</message>
<message>
<source>Merges, renames and renumbers the classes of a map from any program. In the table, 'from' is a class of the map and 'to' is what it becomes, each by name or by code. Classes that you do not list stay as they are.</source>
<translation>Mescla, renomeia e renumera as classes de um mapa de qualquer programa. Na tabela, 'from' é uma classe do mapa e 'to' é o que ela passa a ser, cada uma por nome ou por código. As classes não listadas ficam como estão.</translation>
</message>
<message>
<source>In 'to', write nodata to remove a class, or 1=crop to give both a code and a name.</source>
<translation>Em 'to', escreva nodata para remover uma classe, ou 1=cultivo para dar um código e um nome.</translation>
</message>
<message>
<source>In 'from', a star stands for any text, and a star alone for all other classes. Three rows simplify a change map: 'Forest to *' becomes loss, '* to Forest' gain, and '*' stable.</source>
<translation>Em 'from', um asterisco representa qualquer texto, e um asterisco sozinho, todas as demais classes. Três linhas simplificam um mapa de mudanças: 'Floresta to *' vira perda, '* to Floresta', ganho, e '*', estável.</translation>
</message>
<message>
<source>Target scene</source>
<translation>Cena de destino</translation>
</message>
<message>
<source>The scene that the model is meant for. It needs no labels.</source>
<translation>A cena a que o modelo se destina. Não precisa de rótulos.</translation>
</message>
<message>
<source>More bands of the target</source>
<translation>Mais bandas da cena de destino</translation>
</message>
<message>
<source>As for the imagery.</source>
<translation>Como para as imagens.</translation>
</message>
<message>
<source>Features to keep in any case</source>
<translation>Atributos a manter sempre</translation>
</message>
<message>
<source>Features that you know to matter, however unstable. Separate names by commas: a band's name, number or role (B4, 3, nir), matched(B4), dark(B4), ND(B8, B4), NDVI, NDWI, MNDWI, NDMI, NBR, or a whole kind: band, matched, dark. A matched band is rescaled to look like the training scene's, a dark one has its haze subtracted, and ND is a normalised difference.</source>
<translation>Atributos que você sabe que importam, por mais instáveis que sejam. Separe os nomes com vírgulas: o nome, número ou função de uma banda (B4, 3, nir), matched(B4), dark(B4), ND(B8, B4), NDVI, NDWI, MNDWI, NDMI, NBR, ou um tipo inteiro: band, matched, dark. Uma banda matched é reescalada para se parecer com a da cena de treinamento, uma dark tem a névoa subtraída, e ND é uma diferença normalizada.</translation>
</message>
<message>
<source>Features to leave out</source>
<translation>Atributos a excluir</translation>
</message>
<message>
<source>Features that you know will differ in the other scene. A band takes with it all that is made from it. Separate names by commas: a band's name, number or role (B4, 3, nir), matched(B4), dark(B4), ND(B8, B4), NDVI, NDWI, MNDWI, NDMI, NBR, or a whole kind: band, matched, dark. A matched band is rescaled to look like the training scene's, a dark one has its haze subtracted, and ND is a normalised difference. ND alone stands for them all.</source>
<translation>Atributos que você sabe que serão diferentes na outra cena. Uma banda leva consigo tudo o que é calculado com ela. Separe os nomes com vírgulas: o nome, número ou função de uma banda (B4, 3, nir), matched(B4), dark(B4), ND(B8, B4), NDVI, NDWI, MNDWI, NDMI, NBR, ou um tipo inteiro: band, matched, dark. Uma banda matched é reescalada para se parecer com a da cena de treinamento, uma dark tem a névoa subtraída, e ND é uma diferença normalizada. ND sozinho representa todas elas.</translation>
</message>
<message>
<source>Least stability of a feature (0 to 1)</source>
<translation>Estabilidade mínima de um atributo (0 a 1)</translation>
</message>
<message>
<source>At 1, the simulated changes leave a feature exactly as it was. Lower it to keep more features. Stability is the lower 95% bound of the intraclass correlation (ICC).</source>
<translation>Com 1, as mudanças simuladas deixam o atributo exatamente como estava. Reduza-a para manter mais atributos. A estabilidade é o limite inferior de 95% da correlação intraclasse (ICC).</translation>
</message>
<message>
<source>Strength of the simulated changes</source>
<translation>Intensidade das mudanças simuladas</translation>
</message>
<message>
<source>Multiplies them all. With a target scene, it multiplies the variation around what was measured.</source>
<translation>Multiplica todas elas. Com uma cena de destino, multiplica a variação em torno do que foi medido.</translation>
</message>
<message>
<source>Support vector machine</source>
<translation>Máquina de vetores de suporte</translation>
</message>
<message>
<source>Classifier for the report</source>
<translation>Classificador para o relatório</translation>
</message>
<message>
<source>It measures accuracy before and after, and has no part in the selection.</source>
<translation>Mede a acurácia antes e depois, e não participa da seleção.</translation>
</message>
<message>
<source>Sensor of the target scene</source>
<translation>Sensor da cena de destino</translation>
</message>
<message>
<source>A virtual raster to train on.</source>
<translation>Um raster virtual com o qual treinar.</translation>
</message>
<message>
<source>Robust features of the target</source>
<translation>Atributos robustos da cena de destino</translation>
</message>
<message>
<source>A virtual raster to apply the model to. It is written if there is a target.</source>
<translation>Um raster virtual ao qual aplicar o modelo. É gravado se houver uma cena de destino.</translation>
</message>
<message>
<source>A row for each candidate feature.</source>
<translation>Uma linha por atributo candidato.</translation>
</message>
<message>
<source>Features kept</source>
<translation>Atributos mantidos</translation>
</message>
<message>
<source>Accuracy that the bands lose under the simulated changes</source>
<translation>Acurácia que as bandas perdem com as mudanças simuladas</translation>
</message>
<message>
<source>Accuracy that the robust features lose under the simulated changes</source>
<translation>Acurácia que os atributos robustos perdem com as mudanças simuladas</translation>
</message>
<message>
<source>Prepares imagery for a model that must also work on another date, sensor or site. It simulates changes of brightness, haze, noise, blur, bit depth, position and the mix of land cover, and keeps the features (bands, and values computed from them) that stay the same.</source>
<translation>Prepara as imagens para um modelo que também deve funcionar em outra data, sensor ou local. Simula mudanças de brilho, névoa, ruído, desfoque, resolução radiométrica, posição e mistura de coberturas, e mantém os atributos (bandas e valores calculados a partir delas) que não se alteram.</translation>
</message>
<message>
<source>The result is a virtual raster. Train any classifier on it, and apply the model to the same features of the other scene. Give that scene as the target, and the simulated changes are fitted to it. For later scenes, use 'Apply robust features'.</source>
<translation>O resultado é um raster virtual. Treine com ele qualquer classificador e aplique o modelo aos mesmos atributos da outra cena. Informe essa cena como destino, e as mudanças simuladas serão ajustadas a ela. Para cenas posteriores, use 'Aplicar atributos robustos'.</translation>
</message>
<message>
<source>The report shows what simulated changes cost on the training scene. It cannot give the accuracy on the other scene: only reference data there can.</source>
<translation>O relatório mostra quanto custam as mudanças simuladas na cena de treinamento. Ele não pode dar a acurácia na outra cena: só dados de referência dela podem.</translation>
</message>
<message>
<source>At random within each class (stratified)</source>
<translation>Ao acaso dentro de cada classe (estratificado)</translation>
</message>
<message>
<source>At random over the whole map (simple)</source>
<translation>Ao acaso no mapa inteiro (simples)</translation>
</message>
<message>
<source>On a regular grid (systematic)</source>
<translation>Em uma grade regular (sistemático)</translation>
</message>
<message>
<source>Where to place the points</source>
<translation>Onde colocar os pontos</translation>
</message>
<message>
<source>A stratified sample gives every class of the map enough points. The others spread points evenly over the area, so rare classes get few.</source>
<translation>Uma amostra estratificada dá pontos suficientes a cada classe do mapa. As outras espalham os pontos uniformemente pela área, de modo que as classes raras recebem poucos.</translation>
</message>
<message>
<source>Number of points</source>
<translation>Número de pontos</translation>
</message>
<message>
<source>Leave it unset to get as many as the wanted precision needs.</source>
<translation>Deixe sem definir para obter tantos quantos a precisão desejada exigir.</translation>
</message>
<message>
<source>Or the wanted precision (0.02 gives about ± 4%)</source>
<translation>Ou a precisão desejada (0.02 dá cerca de ± 4%)</translation>
</message>
<message>
<source>The standard error of the overall accuracy, as a fraction. The 95% interval reaches about twice as far either way. Half of it takes four times the points.</source>
<translation>O erro padrão da acurácia global, como fração. O intervalo de 95% se estende por cerca do dobro disso para cada lado. Reduzi-lo à metade exige quatro vezes mais pontos.</translation>
</message>
<message>
<source>By area, but enough for rare classes</source>
<translation>Pela área, mas com o bastante para as classes raras</translation>
</message>
<message>
<source>By area alone (proportional)</source>
<translation>Só pela área (proporcional)</translation>
</message>
<message>
<source>The same number for each class</source>
<translation>O mesmo número para cada classe</translation>
</message>
<message>
<source>Most for large, doubtful classes (Neyman)</source>
<translation>Mais para as classes grandes e duvidosas (Neyman)</translation>
</message>
<message>
<source>How to share the points among the classes</source>
<translation>Como repartir os pontos entre as classes</translation>
</message>
<message>
<source>For a stratified sample. The first choice suits most maps. The same number for each suits comparing classes. Neyman gives the most precise overall accuracy, if your guesses of each class's accuracy hold.</source>
<translation>Para uma amostra estratificada. A primeira opção convém à maioria dos mapas. O mesmo número para cada uma convém para comparar classes. Neyman dá a acurácia global mais precisa, se os seus palpites sobre a acurácia de cada classe estiverem certos.</translation>
</message>
<message>
<source>Fewest points for a rare class</source>
<translation>Mínimo de pontos para uma classe rara</translation>
</message>
<message>
<source>Where points are shared by area, but with enough for rare classes. Each zone gets as many. It is lowered if the number of points is too small for it.</source>
<translation>Quando os pontos são repartidos pela área, mas com o bastante para as classes raras. Cada zona recebe o mesmo tanto. É reduzido se o número de pontos não for suficiente.</translation>
</message>
<message>
<source>Your guess of each class's accuracy</source>
<translation>Seu palpite para a acurácia de cada classe</translation>
</message>
<message>
<source>How much of what the map calls a class really is that class (user's accuracy), as a fraction. It is 0.8 where you give none.</source>
<translation>Quanto do que o mapa chama de uma classe é de fato dessa classe (acurácia do usuário), como fração. É 0.8 onde você não informar.</translation>
</message>
<message>
<source>Distance to keep from the features to avoid, in pixels</source>
<translation>Distância a manter das feições a evitar, em pixels</translation>
</message>
<message>
<source>Pixels this near to them are left out too.</source>
<translation>Os pixels até essa distância delas também ficam de fora.</translation>
</message>
<message>
<source>Class whose area matters most</source>
<translation>Classe cuja área mais importa</translation>
</message>
<message>
<source>A name or code, such as that of forest loss. The points are then counted and shared out for the precision of its area, and not of the overall accuracy.</source>
<translation>Um nome ou código, como o da perda de floresta. Os pontos passam a ser calculados e repartidos visando à precisão da área dela, e não à da acurácia global.</translation>
</message>
<message>
<source>Wanted precision of its area (0.25 is ± 25%)</source>
<translation>Precisão desejada da área dela (0.25 é ± 25%)</translation>
</message>
<message>
<source>Half the 95% interval, as a fraction of that class's area.</source>
<translation>A metade do intervalo de 95%, como fração da área dessa classe.</translation>
</message>
<message>
<source>Buffer around it, in pixels</source>
<translation>Buffer ao redor dela, em pixels</translation>
</message>
<message>
<source>Ground this near to that class gets points of its own, since most of what a map misses lies there. 1 to 3 pixels suit most maps of change.</source>
<translation>O terreno a até esta distância dessa classe recebe pontos próprios, pois ali está a maior parte do que um mapa omite. De 1 a 3 pixels convêm à maioria dos mapas de mudanças.</translation>
</message>
<message>
<source>Features to avoid</source>
<translation>Feições a evitar</translation>
</message>
<message>
<source>No point falls on these, usually the training features. The estimates still describe the whole map, and their intervals allow for anything on that ground.</source>
<translation>Nenhum ponto cai sobre elas; em geral são as de treinamento. As estimativas continuam descrevendo todo o mapa, e seus intervalos admitem qualquer coisa nesse terreno.</translation>
</message>
<message>
<source>Polygons, such as districts. Each class in each gets points of its own.</source>
<translation>Polígonos, como distritos. Cada classe em cada um recebe pontos próprios.</translation>
</message>
<message>
<source>A band for each class. Pixels that the map is unsure of get more of the points, so fewer give the same precision.</source>
<translation>Uma banda por classe. Os pixels em que o mapa tem dúvida recebem mais pontos, de modo que menos pontos dão a mesma precisão.</translation>
</message>
<message>
<source>Sample to top up</source>
<translation>Amostra a ampliar</translation>
</message>
<message>
<source>Drawn earlier from the same strata. The output has its points and labels, and then new ones. The number of points is that of both.</source>
<translation>Sorteada antes nos mesmos estratos. A saída tem os pontos e rótulos dela, seguidos dos novos. O número de pontos é a soma de ambos.</translation>
</message>
<message>
<source>At pixel centres.</source>
<translation>Nos centros dos pixels.</translation>
</message>
<message>
<source>Points drawn</source>
<translation>Pontos sorteados</translation>
</message>
<message>
<source>Sampling design</source>
<translation>Delineamento amostral</translation>
</message>
<message>
<source>Draws random points on a map, for you to label and then assess the map with. By default each class of the map gets points of its own, at least 50 (a stratified sample).</source>
<translation>Sorteia pontos em um mapa, para você rotular e depois avaliar o mapa com eles. Por padrão, cada classe do mapa recebe pontos próprios, pelo menos 50 (uma amostra estratificada).</translation>
</message>
<message>
<source>Fill in the 'reference' field with each point's true class, by name or code. Work from the top: the points are shuffled, so a half-labelled sample is still random. Do not move, add or delete points.</source>
<translation>Preencha o campo 'reference' com a classe verdadeira de cada ponto, por nome ou código. Comece de cima: os pontos estão embaralhados, então uma amostra rotulada pela metade ainda é aleatória. Não mova, adicione nem exclua pontos.</translation>
</message>
<message>
<source>The other fields tell the accuracy assessment how the points were drawn, so they can also assess other maps of the area.</source>
<translation>Os outros campos informam à avaliação da acurácia como os pontos foram sorteados, por isso eles também servem para avaliar outros mapas da área.</translation>
</message>
<message>
<source>Heights above the ground, on any grid. They part things of one colour, such as shrubs and grass. Where it has gaps, the imagery alone decides.</source>
<translation>Alturas acima do solo, em qualquer grade. Separam coisas de mesma cor, como arbustos e grama. Onde há lacunas, só as imagens decidem.</translation>
</message>
<message>
<source>About how many pixels wide the objects are. Plain areas get larger ones, and things that stand out get smaller ones. Choose it so that no object spans two classes.</source>
<translation>A largura aproximada dos objetos, em pixels. Áreas uniformes recebem objetos maiores, e o que se destaca, menores. Escolha-a de modo que nenhum objeto abranja duas classes.</translation>
</message>
<message>
<source>Weight of the height model</source>
<translation>Peso do modelo de alturas</translation>
</message>
<message>
<source>At 1, it counts as much as all the imagery's bands together.</source>
<translation>Com 1, conta tanto quanto todas as bandas das imagens juntas.</translation>
</message>
<message>
<source>Segments</source>
<translation>Segmentos</translation>
</message>
<message>
<source>A GeoTIFF with each object's number, from 1.</source>
<translation>Um GeoTIFF com o número de cada objeto, a partir de 1.</translation>
</message>
<message>
<source>Segment polygons</source>
<translation>Polígonos dos segmentos</translation>
</message>
<message>
<source>The objects' outlines, with their statistics.</source>
<translation>Os contornos dos objetos, com as suas estatísticas.</translation>
</message>
<message>
<source>Number of segments</source>
<translation>Número de segmentos</translation>
</message>
<message>
<source>Segment into objects</source>
<translation>Segmentar em objetos</translation>
</message>
<message>
<source>Divides the imagery into objects, such as crowns, roofs and fields. It suits drone and very-high-resolution imagery, where one pixel says little. Transparent and nodata pixels belong to no object.</source>
<translation>Divide as imagens em objetos, como copas, telhados e talhões. Convém a imagens de drone e de altíssima resolução, em que um pixel diz pouco. Pixels transparentes e sem dados não pertencem a nenhum objeto.</translation>
</message>
<message>
<source>Give the result to any classifier, or to 'Apply a saved model', as its segments: the map then has one class for each object.</source>
<translation>Passe o resultado como segmentos a qualquer classificador, ou a 'Aplicar um modelo salvo': o mapa terá então uma classe por objeto.</translation>
</message>
<message>
<source>The polygons have each object's area, compactness and elongation, and each band's mean, standard deviation and texture. For a large scene, the raster is much quicker to make and to use.</source>
<translation>Os polígonos trazem a área, a compacidade e o alongamento de cada objeto, e a média, o desvio padrão e a textura de cada banda. Em uma cena grande, o raster é muito mais rápido de criar e de usar.</translation>
</message>
<message>
<source>A raster of classes, from any program.</source>
<translation>Um raster de classes, de qualquer programa.</translation>
</message>
<message>
<source>Imagery, to keep its edges</source>
<translation>Imagens, para preservar as suas bordas</translation>
</message>
<message>
<source>The imagery that was classified, or a few of its bands.</source>
<translation>As imagens que foram classificadas, ou algumas das suas bandas.</translation>
</message>
<message>
<source>A band for each class, as a classifier that gives probabilities writes them.</source>
<translation>Uma banda por classe, como as grava um classificador que fornece probabilidades.</translation>
</message>
<message>
<source>Smoothing radius</source>
<translation>Raio de suavização</translation>
</message>
<message>
<source>In pixels; 0 for none. If empty, it is 6 with imagery or probabilities. Otherwise it is 1, a 3 × 3 majority, unless a minimum mapping unit is given.</source>
<translation>Em pixels; 0 para não suavizar. Se vazio, é 6 com imagens ou probabilidades. Caso contrário, é 1, uma maioria de 3 × 3, a menos que se informe uma unidade mínima de mapeamento.</translation>
</message>
<message>
<source>Pixels that touch at a corner are one patch</source>
<translation>Pixels que se tocam por um canto são uma só mancha</translation>
</message>
<message>
<source>This keeps thin, slanting features such as roads and streams.</source>
<translation>Isso preserva elementos finos e oblíquos, como estradas e córregos.</translation>
</message>
<message>
<source>Smoothed map</source>
<translation>Mapa suavizado</translation>
</message>
<message>
<source>A GeoTIFF with the input's grid, class codes, names and colours.</source>
<translation>Um GeoTIFF com a grade, os códigos de classe, os nomes e as cores da entrada.</translation>
</message>
<message>
<source>Smooth a map</source>
<translation>Suavizar um mapa</translation>
</message>
<message>
<source>Removes the speckle from a map, and keeps its legend and nodata. With only the map, each pixel takes the commonest class around it. With the imagery, classes spread within fields but stop at their edges, which keeps roads and corners. With the classifier's probabilities too, sure pixels count for more than doubtful ones.</source>
<translation>Remove o efeito sal e pimenta de um mapa, e mantém a legenda e os pixels sem dados. Só com o mapa, cada pixel recebe a classe mais frequente ao seu redor. Com as imagens, as classes se espalham dentro dos talhões mas param nas suas bordas, o que preserva estradas e cantos. Com as probabilidades do classificador também, os pixels seguros contam mais que os duvidosos.</translation>
</message>
<message>
<source>A minimum mapping unit then gives every smaller patch to its largest neighbour. A patch with only nodata around it stays.</source>
<translation>Depois, uma unidade mínima de mapeamento atribui cada mancha menor à sua maior vizinha. Uma mancha cercada só por pixels sem dados permanece.</translation>
</message>
<message>
<source>Smoothing shrinks rare and thin classes, so assess the accuracy and the areas of the smoothed map, not of the original.</source>
<translation>A suavização encolhe as classes raras e estreitas, então avalie a acurácia e as áreas do mapa suavizado, não as do original.</translation>
</message>
<message>
<source>Largest angle in degrees</source>
<translation>Ângulo máximo em graus</translation>
</message>
<message>
<source>Leave a pixel unclassified if the angle to its nearest class is wider than this. 0.1 radians are 5.73 degrees.</source>
<translation>Deixa um pixel não classificado se o ângulo com a classe mais próxima for maior que este. 0.1 radiano equivale a 5.73 graus.</translation>
</message>
<message>
<source>Two bands: the angle in degrees of the winning class, and its margin over the runner-up.</source>
<translation>Duas bandas: o ângulo em graus da classe vencedora, e a sua margem sobre a segunda.</translation>
</message>
<message>
<source>A band with the angle in degrees for each class.</source>
<translation>Uma banda com o ângulo em graus para cada classe.</translation>
</message>
<message>
<source>Gives a pixel to the class whose spectrum has the most similar shape, whatever its brightness. It copes with shade and slopes, but cannot part classes that differ only in brightness. It suits reflectance best; bands in mixed units are put on one scale.</source>
<translation>Atribui o pixel à classe cujo espectro tem a forma mais parecida, seja qual for o brilho. Lida com sombras e encostas, mas não separa classes que só diferem no brilho. Convém sobretudo à reflectância; bandas em unidades mistas são postas em uma mesma escala.</translation>
</message>
<message>
<source>Earlier scene</source>
<translation>Cena anterior</translation>
</message>
<message>
<source>Earlier scene: more bands</source>
<translation>Cena anterior: mais bandas</translation>
</message>
<message>
<source>Later scene</source>
<translation>Cena posterior</translation>
</message>
<message>
<source>Later scene: more bands</source>
<translation>Cena posterior: mais bandas</translation>
</message>
<message>
<source>Smallest strength that counts as change</source>
<translation>Menor intensidade que conta como mudança</translation>
</message>
<message>
<source>The strength (magnitude) above which a pixel has changed. Left empty, it is found from the histogram and the noise. Raise it to keep only strong changes.</source>
<translation>A intensidade (magnitude) acima da qual um pixel mudou. Se ficar vazio, é obtida do histograma e do ruído. Aumente-a para manter só as mudanças fortes.</translation>
</message>
<message>
<source>Let neighbouring pixels settle doubtful ones</source>
<translation>Deixar os pixels vizinhos decidirem os duvidosos</translation>
</message>
<message>
<source>This removes speckle. Noisy scenes, such as radar, are averaged first.</source>
<translation>Isso remove pixels isolados. Em cenas ruidosas, como as de radar, aplica-se antes uma média.</translation>
</message>
<message>
<source>Change mask</source>
<translation>Máscara de mudanças</translation>
</message>
<message>
<source>1 for changed and 0 for unchanged.</source>
<translation>1 para mudança e 0 para sem mudança.</translation>
</message>
<message>
<source>Strength of change</source>
<translation>Intensidade da mudança</translation>
</message>
<message>
<source>Its magnitude, as the root of chi-square.</source>
<translation>A sua magnitude, como a raiz do qui-quadrado.</translation>
</message>
<message>
<source>Kinds of change (MAD variates)</source>
<translation>Tipos de mudança (variáveis MAD)</translation>
</message>
<message>
<source>Standardised differences. As a colour composite, they show kinds of change.</source>
<translation>Diferenças padronizadas. Em uma composição colorida, mostram os tipos de mudança.</translation>
</message>
<message>
<source>The area, and the magnitude's histogram with the threshold.</source>
<translation>A área e o histograma da magnitude com o limiar.</translation>
</message>
<message>
<source>Area that changed (ha)</source>
<translation>Área que mudou (ha)</translation>
</message>
<message>
<source>Share of the area that changed</source>
<translation>Proporção da área que mudou</translation>
</message>
<message>
<source>Spectral change (IR-MAD)</source>
<translation>Mudança espectral (IR-MAD)</translation>
</message>
<message>
<source>Finds where two scenes differ, without labels. The mask is 1 for changed and 0 for unchanged, on the earlier scene's grid.</source>
<translation>Encontra onde duas cenas diferem, sem rótulos. A máscara vale 1 para mudança e 0 para sem mudança, na grade da cena anterior.</translation>
</message>
<message>
<source>It uses iteratively reweighted multivariate alteration detection, which ignores differences of gain and offset. The scenes need no calibration, and may come from different sensors.</source>
<translation>Usa a detecção multivariada de alterações com reponderação iterativa, que ignora diferenças de ganho e deslocamento. As cenas não precisam de calibração e podem ser de sensores diferentes.</translation>
</message>
<message>
<source>Most of the area must be unchanged. Clouds, crops at another stage and poor registration are spectral change too, so mask clouds and compare like seasons.</source>
<translation>A maior parte da área não deve ter mudado. Nuvens, culturas em outro estágio e mau corregistro também são mudança espectral, por isso mascare as nuvens e compare épocas semelhantes.</translation>
</message>
<message>
<source>Largest divergence</source>
<translation>Divergência máxima</translation>
</message>
<message>
<source>Leave a pixel unclassified if it diverges more than this from its nearest class.</source>
<translation>Deixa um pixel não classificado se ele diverge mais que isto da classe mais próxima.</translation>
</message>
<message>
<source>Two bands: the divergence of the winning class, and its margin over the runner-up.</source>
<translation>Duas bandas: a divergência da classe vencedora, e a sua margem sobre a segunda.</translation>
</message>
<message>
<source>A band with the divergence for each class.</source>
<translation>Uma banda com a divergência para cada classe.</translation>
</message>
<message>
<source>Treats each spectrum as a distribution of light over the bands, and gives a pixel to the class from which it diverges least. Like the spectral angle it ignores brightness, but it gives more weight to dark bands. Use it on reflectance.</source>
<translation>Trata cada espectro como uma distribuição da luz entre as bandas, e atribui o pixel à classe da qual ele menos diverge. Como o ângulo espectral, ignora o brilho, mas dá mais peso às bandas escuras. Use com reflectância.</translation>
</message>
<message>
<source>Indices</source>
<translation>Índices</translation>
</message>
<message>
<source>Leave it empty for every index that the bands allow.</source>
<translation>Deixe vazio para obter todos os índices que as bandas permitirem.</translation>
</message>
<message>
<source>A band for each index and date, named for them.</source>
<translation>Uma banda para cada índice e data, com o nome deles.</translation>
</message>
<message>
<source>Spectral indices</source>
<translation>Índices espectrais</translation>
</message>
<message>
<source>Computes indices of vegetation, water, built-up land, soil and burns, and those for RGB drone images. Each becomes a band of one raster, for each date of a time series. To classify with indices, just tick them in the classifier.</source>
<translation>Calcula índices de vegetação, água, área construída, solo e queimadas, e os de imagens RGB de drone. Cada um se torna uma banda de um único raster, para cada data de uma série temporal. Para classificar com índices, basta marcá-los no classificador.</translation>
</message>
<message>
<source>Bands are known by their wavelengths or names, or from the sensor. You can also set their roles by hand. The log says which band was taken for what, and how its values were scaled to reflectance.</source>
<translation>As bandas são reconhecidas pelo comprimento de onda, pelo nome ou pelo sensor. Você também pode definir suas funções à mão. O log informa qual banda foi usada para quê e como seus valores foram convertidos em reflectância.</translation>
</message>
<message>
<source>Products (*.tar *.gz *.tgz *.zip *MTL.txt *MTL.xml *MTL.json MTD_MSIL*.xml)</source>
<translation>Produtos (*.tar *.gz *.tgz *.zip *MTL.txt *MTL.xml *MTL.json MTD_MSIL*.xml)</translation>
</message>
<message>
<source>Product</source>
<translation>Produto</translation>
</message>
<message>
<source>A Landsat tar or MTL file, or a Sentinel-2 ZIP or MTD_MSIL*.xml file.</source>
<translation>Um arquivo tar ou MTL do Landsat, ou um arquivo ZIP ou MTD_MSIL*.xml do Sentinel-2.</translation>
</message>
<message>
<source>An unpacked product, a folder of products, or a folder of band files.</source>
<translation>Um produto descompactado, uma pasta de produtos ou uma pasta de arquivos de bandas.</translation>
</message>
<message>
<source>Or several products or band files</source>
<translation>Ou vários produtos ou arquivos de bandas</translation>
</message>
<message>
<source>Products of several dates, or any of their band and quality files.</source>
<translation>Produtos de várias datas, ou quaisquer de seus arquivos de bandas e de qualidade.</translation>
</message>
<message>
<source>Bands that are open in QGIS, or further rasters such as a height model.</source>
<translation>Bandas abertas no QGIS, ou outros rasters, como um modelo de elevação.</translation>
</message>
<message>
<source>Clip to a rectangle</source>
<translation>Recortar por um retângulo</translation>
</message>
<message>
<source>In any CRS, such as the extent of a layer.</source>
<translation>Em qualquer SRC; por exemplo, a extensão de uma camada.</translation>
</message>
<message>
<source>Clip to polygons</source>
<translation>Recortar por polígonos</translation>
</message>
<message>
<source>The result covers their bounds, and what lies outside them is masked.</source>
<translation>O resultado cobre a extensão deles, e o que fica fora deles é mascarado.</translation>
</message>
<message>
<source>Stacked bands</source>
<translation>Bandas empilhadas</translation>
</message>
<message>
<source>A virtual raster (.vrt).</source>
<translation>Um raster virtual (.vrt).</translation>
</message>
<message>
<source>Stack bands</source>
<translation>Empilhar bandas</translation>
</message>
<message>
<source>Turns a Landsat or Sentinel-2 download, or loose band files, into one raster that is ready to classify. The bands are ordered, named, given wavelengths, scaled to reflectance and put on one grid, and clouds, shadows and fill are masked.</source>
<translation>Transforma um download do Landsat ou do Sentinel-2, ou arquivos de bandas avulsos, em um único raster pronto para classificar. As bandas são ordenadas, recebem nome e comprimento de onda, são convertidas em reflectância e postas em uma mesma grade, e as nuvens, as sombras e o preenchimento são mascarados.</translation>
</message>
<message>
<source>Give the archive as it was downloaded, its folder, its MTL.txt or MTD_MSIL*.xml file, or band files. Several dates make a time series, in which each keeps its own clouds as nodata.</source>
<translation>Informe o arquivo compactado como foi baixado, sua pasta, seu arquivo MTL.txt ou MTD_MSIL*.xml, ou arquivos de bandas. Várias datas formam uma série temporal, em que cada uma mantém as próprias nuvens como sem dados.</translation>
</message>
<message>
<source>The result is a small virtual raster that points at the download, so keep both.</source>
<translation>O resultado é um pequeno raster virtual que aponta para o download; por isso, guarde os dois.</translation>
</message>
<message>
<source>Cost (C)</source>
<translation>Custo (C)</translation>
</message>
<message>
<source>The price of a training pixel on the wrong side of a boundary. Higher values follow the training data more closely; lower ones give smoother boundaries.</source>
<translation>O preço de um pixel de treinamento do lado errado de uma fronteira. Valores maiores seguem mais de perto os dados de treinamento; os menores dão fronteiras mais suaves.</translation>
</message>
<message>
<source>Gamma (higher is more local)</source>
<translation>Gama (quanto maior, mais local)</translation>
</message>
<message>
<source>How quickly a training pixel's influence fades, on standardised bands. Higher values allow more winding boundaries. Left empty, it is one over the number of bands.</source>
<translation>A rapidez com que decai a influência de um pixel de treinamento, com as bandas padronizadas. Valores maiores permitem fronteiras mais sinuosas. Se vazio, é o inverso do número de bandas.</translation>
</message>
<message>
<source>Beyond this number a random sample is used, because the time to train grows with its square.</source>
<translation>Acima deste número usa-se uma amostra aleatória, porque o tempo de treinamento cresce com o seu quadrado.</translation>
</message>
<message>
<source>Two bands: the decision value of the winning class, and its margin over the runner-up.</source>
<translation>Duas bandas: o valor de decisão da classe vencedora, e a sua margem sobre a segunda.</translation>
</message>
<message>
<source>A band with the decision value for each class.</source>
<translation>Uma banda com o valor de decisão para cada classe.</translation>
</message>
<message>
<source>Finds the widest margin between each pair of classes, with a radial kernel on standardised bands. It is often the most accurate method where samples are few and bands are many. Training needs scikit-learn; a saved model does not.</source>
<translation>Procura a margem mais larga entre cada par de classes, com um kernel radial e as bandas padronizadas. Costuma ser o método mais acurado quando há poucas amostras e muitas bandas. O treinamento precisa do scikit-learn; um modelo salvo, não.</translation>
</message>
<message>
<source>Earlier class probabilities</source>
<translation>Probabilidades anteriores das classes</translation>
</message>
<message>
<source>Or a map. The results take its grid.</source>
<translation>Ou um mapa. Os resultados adotam a grade dele.</translation>
</message>
<message>
<source>New date's class probabilities</source>
<translation>Probabilidades das classes na nova data</translation>
</message>
<message>
<source>Or a map.</source>
<translation>Ou um mapa.</translation>
</message>
<message>
<source>Chance of change</source>
<translation>Probabilidade de mudança</translation>
</message>
<message>
<source>The share of a class that is expected to become another between the two dates.</source>
<translation>A proporção de uma classe que se espera que passe a outra entre as duas datas.</translation>
</message>
<message>
<source>Doubt in the new date</source>
<translation>Dúvida sobre a nova data</translation>
</message>
<message>
<source>The chance that the new date says nothing true about a pixel, as under unmasked haze. It keeps an overconfident classifier from erasing the past.</source>
<translation>A probabilidade de a nova data não dizer nada de verdadeiro sobre um pixel, como sob névoa não mascarada. Evita que um classificador confiante demais apague o passado.</translation>
</message>
<message>
<source>Accuracy of a plain map</source>
<translation>Acurácia de um mapa simples</translation>
</message>
<message>
<source>The probability given to the mapped class, where a date is a map and has no probabilities.</source>
<translation>A probabilidade dada à classe mapeada quando uma data é um mapa e não tem probabilidades.</translation>
</message>
<message>
<source>Or a table of transitions</source>
<translation>Ou uma tabela de transições</translation>
</message>
<message>
<source>Such as that of the land-cover change, over a like span of time. Its fields are from_class, to_class, and probability, hectares or pixels.</source>
<translation>Como a da mudança de cobertura da terra, em um intervalo semelhante. Seus campos são from_class, to_class e probability, hectares ou pixels.</translation>
</message>
<message>
<source>Clear part of the new date</source>
<translation>Parte sem nuvens da nova data</translation>
</message>
<message>
<source>Use the new date only inside these polygons, or where this raster is neither 0 nor nodata. The rest is carried forward.</source>
<translation>Usar a nova data só dentro destes polígonos, ou onde este raster não for 0 nem sem dados. No restante, mantém-se o anterior.</translation>
</message>
<message>
<source>Updated map</source>
<translation>Mapa atualizado</translation>
</message>
<message>
<source>The likeliest class.</source>
<translation>A classe mais provável.</translation>
</message>
<message>
<source>Updated class probabilities</source>
<translation>Probabilidades atualizadas das classes</translation>
</message>
<message>
<source>A band for each class. Keep them for the next date.</source>
<translation>Uma banda por classe. Guarde-as para a próxima data.</translation>
</message>
<message>
<source>Pixels that changed class</source>
<translation>Pixels que mudaram de classe</translation>
</message>
<message>
<source>Update a map with a new date</source>
<translation>Atualizar um mapa com uma nova data</translation>
</message>
<message>
<source>Combines what was known so far with a new date, by Bayes' rule. A pixel changes class only where the new evidence outweighs the chance that it stayed. Where the new date is nodata, as under clouds, the past is carried forward.</source>
<translation>Combina o que já se sabia com uma nova data, pela regra de Bayes. Um pixel só muda de classe se a nova evidência pesar mais que a probabilidade de ele ter permanecido. Onde a nova data não tem dados, como sob nuvens, mantém-se o anterior.</translation>
</message>
<message>
<source>Give each date as class probabilities, from a classifier such as maximum likelihood or the neural network. For the next date, give this run's probabilities as the earlier ones.</source>
<translation>Informe cada data como probabilidades das classes, de um classificador como a máxima verossimilhança ou a rede neural. Para a data seguinte, informe as probabilidades desta execução como as anteriores.</translation>
</message>
<message>
<source>Either date may be a plain map instead. All its pixels are then trusted alike, which gains less.</source>
<translation>Qualquer das datas pode ser um mapa simples. Nesse caso, confia-se igualmente em todos os seus pixels, e o ganho é menor.</translation>
</message>
<message>
<source>Virtual rasters</source>
<translation>Rasters virtuais</translation>
</message>
<message>
<source>In the manual: {}.</source>
<translation>No manual: {}.</translation>
</message>
<message>
<source>Contents</source>
<translation>Sumário</translation>
</message>
<message>
<source>land cover,remote sensing</source>
<translation>land cover,remote sensing,cobertura da terra,sensoriamento remoto</translation>
</message>
<message>
<source>{} cannot be {!r}. Choose from: {}.</source>
<translation>{} não pode ser {!r}. Escolha entre: {}.</translation>
</message>
<message>
<source>Cannot open {!r} for '{}'.</source>
<translation>Não é possível abrir {!r} para '{}'.</translation>
</message>
<message>
<source>Some of the rasters for '{}' cannot be opened.</source>
<translation>Não é possível abrir alguns dos rasters de '{}'.</translation>
</message>
<message>
<source>required</source>
<translation>obrigatório</translation>
</message>
<message>
<source>Two outputs are both named '{}'. Give each its own file.</source>
<translation>Duas saídas se chamam '{}'. Dê a cada uma o seu próprio arquivo.</translation>
</message>
<message>
<source>The output table '{}' is also an input. Choose another name.</source>
<translation>A tabela de saída '{}' também é uma entrada. Escolha outro nome.</translation>
</message>
<message>
<source>Cannot write '{}': {}</source>
<translation>Não é possível gravar '{}': {}</translation>
</message>
<message>
<source>`groups` is for arrays. Points in a layer carry theirs in `unit`.</source>
<translation>`groups` é para matrizes. Os pontos de uma camada trazem o seu em `unit`.</translation>
</message>
<message>
<source>Arrays give plain counts, and take only `groups` and `unlabelled`.</source>
<translation>Matrizes dão simples contagens, e só aceitam `groups` e `unlabelled`.</translation>
</message>
<message>
<source>The classes are: {}.</source>
<translation>As classes são: {}.</translation>
</message>
<message>
<source>Some rows have no label. Leave them out.</source>
<translation>Algumas linhas não têm rótulo. Omita-as.</translation>
</message>
<message>
<source>No class with samples is called '{}'. {}</source>
<translation>Nenhuma classe com amostras se chama '{}'. {}</translation>
</message>
<message>
<source>Rows without a value in every column have no class.</source>
<translation>Linhas sem valor em alguma coluna não têm classe.</translation>
</message>
<message>
<source>{} needs `{}`.</source>
<translation>{} precisa de `{}`.</translation>
</message>
<message>
<source>Expected a path, not {}.</source>
<translation>Esperava-se um caminho, não {}.</translation>
</message>
<message>
<source>`{}` takes a path, not {!r}.</source>
<translation>`{}` aceita um caminho, não {!r}.</translation>
</message>
<message>
<source>'{}' gives no probabilities. These do: {}.</source>
<translation>'{}' não dá probabilidades. Estes dão: {}.</translation>
</message>
<message>
<source>kmeans takes no labels, and every other method needs them.</source>
<translation>kmeans não aceita rótulos, e todos os outros métodos precisam deles.</translation>
</message>
<message>
<source>kmeans clusters pixels. Give the segments to its model's classify.</source>
<translation>kmeans agrupa pixels. Passe os segmentos ao método classify do modelo.</translation>
</message>
<message>
<source>`{}` is for imagery in files, not for an array of pixels.</source>
<translation>`{}` é para imagens em arquivos, não para uma matriz de pixels.</translation>
</message>
<message>
<source>`groups` is for arrays. In imagery, whole polygons are held out.</source>
<translation>`groups` é para matrizes. Em imagens, são reservados polígonos inteiros.</translation>
</message>
<message>
<source>'{}' must be a layer of single points, and have some.</source>
<translation>'{}' deve ser uma camada de pontos simples e não estar vazia.</translation>
</message>
<message>
<source>'{}' has no field '{}'. Name the field with its labels; it has {}. From Collect Earth Online, download the sample data, not the plot data.</source>
<translation>'{}' não tem o campo '{}'. Indique o campo com os rótulos; os campos são {}. No Collect Earth Online, baixe os dados das amostras (sample data), não os das parcelas (plot data).</translation>
</message>
<message>
<source>The field '{}' of '{}'</source>
<translation>O campo '{}' de '{}'</translation>
</message>
<message>
<source>'{}' has different answers for the same points: {}. Keep one row for each.</source>
<translation>'{}' tem respostas diferentes para os mesmos pontos: {}. Mantenha uma linha para cada um.</translation>
</message>
<message>
<source>'{}' needs the column '{}', or the points' coordinates.</source>
<translation>'{}' precisa da coluna '{}' ou das coordenadas dos pontos.</translation>
</message>
<message>
<source>Points such as {} of '{}' do not match '{}'. The answers are for another sample, or a column was sorted without the others.</source>
<translation>Pontos como {} de '{}' não correspondem a '{}'. As respostas são de outra amostra, ou uma coluna foi ordenada sem as demais.</translation>
</message>
<message>
<source>Left out of '{}', as no points of the sample: {}.</source>
<translation>Omitidos de '{}', por não serem pontos da amostra: {}.</translation>
</message>
<message>
<source>'{}' has no usable coordinates to confirm that it is of this sample.</source>
<translation>'{}' não tem coordenadas utilizáveis para confirmar que é desta amostra.</translation>
</message>
<message>
<source>'{}' is given twice, and would agree with itself.</source>
<translation>'{}' foi informado duas vezes e concordaria consigo mesmo.</translation>
</message>
<message>
<source>{} holds no labels: every value is empty.</source>
<translation>{} não contém rótulos: todos os valores estão vazios.</translation>
</message>
<message>
<source>Cannot read the geometries of '{}'</source>
<translation>Não é possível ler as geometrias de '{}'</translation>
</message>
<message>
<source>Unless they fell there by chance, its accuracy is overstated.</source>
<translation>A menos que tenham caído ali por acaso, sua acurácia está superestimada.</translation>
</message>
<message>
<source>Points that share a pixel or a unit are not independent, so the intervals take the {:,} points as {:,} clusters.</source>
<translation>Pontos que compartilham um pixel ou uma unidade não são independentes, então os intervalos tratam os {:,} pontos como {:,} conglomerados.</translation>
</message>
<message>
<source>They fell there by chance, so the figures hold unless they were picked for training.</source>
<translation>Eles caíram ali por acaso, então os valores são válidos, a menos que tenham sido escolhidos para o treinamento.</translation>
</message>
<message>
<source>They flatter its accuracy, so use independent reference data.</source>
<translation>Eles inflam sua acurácia; use dados de referência independentes.</translation>
</message>
<message>
<source>Nothing can be estimated for {} ({:.2%} of the area), where there is no labelled reference. The accuracies describe the rest of the map.</source>
<translation>Nada pode ser estimado para {} ({:.2%} da área), onde não há referência rotulada. As acurácias descrevem o restante do mapa.</translation>
</message>
<message>
<source>The intervals allow for anything there.</source>
<translation>Os intervalos admitem qualquer resultado ali.</translation>
</message>
<message>
<source>The array of labels</source>
<translation>O array de rótulos</translation>
</message>
<message>
<source>There is just one point in {}. Standard errors that depend on it cannot be estimated, and the intervals allow for anything there.</source>
<translation>Há apenas um ponto em {}. Os erros padrão que dependem dele não podem ser estimados, e os intervalos admitem qualquer resultado ali.</translation>
</message>
<message>
<source>The reference is a single polygon or patch, so no interval can be estimated.</source>
<translation>A referência é um único polígono ou mancha, então nenhum intervalo pode ser estimado.</translation>
</message>
<message>
<source>{:,} reference features have no label yet and were left out. This is harmless if the rest were labelled in random order, but not if hard ones were skipped.</source>
<translation>{:,} feições de referência ainda não têm rótulo e ficaram de fora. Isso é inofensivo se as demais foram rotuladas em ordem aleatória, mas não se as difíceis foram puladas.</translation>
</message>
<message>
<source>{} points or plots are too few to judge a map. Label at least {}, and about 50 for each class that matters.</source>
<translation>{} pontos ou parcelas são poucos para avaliar um mapa. Rotule pelo menos {}, e cerca de 50 para cada classe que importa.</translation>
</message>
<message>
<source>The reference spans only {:.0%} of the map, which a random sample of all of it would not. If it was clipped or drawn for a district, clip the map to that district too.</source>
<translation>A referência abrange só {:.0%} do mapa, o que uma amostra aleatória de todo ele não faria. Se ela foi recortada ou sorteada para um distrito, recorte também o mapa para esse distrito.</translation>
</message>
<message>
<source>The predictions have shape {}, but the reference has {}.</source>
<translation>As previsões têm forma {}, mas a referência tem {}.</translation>
</message>
<message>
<source>No row has both a predicted and a true label.</source>
<translation>Nenhuma linha tem ao mesmo tempo um rótulo previsto e um verdadeiro.</translation>
</message>
<message>
<source>One array has codes and the other names. Give both the same kind.</source>
<translation>Uma matriz tem códigos e a outra nomes. Use o mesmo tipo em ambas.</translation>
</message>
<message>
<source>Rows left out, without a label or a value: {:,}.</source>
<translation>Linhas excluídas, sem rótulo ou sem algum valor: {:,}.</translation>
</message>
<message>
<source>{:,} of the {:,} reference pixels ({:.1%}) were used to train '{}'.</source>
<translation>{:,} dos {:,} pixels de referência ({:.1%}) foram usados para treinar '{}'.</translation>
</message>
<message>
<source>{:,} of the {:,} reference points ({:.1%}) were used to train '{}'.</source>
<translation>{:,} dos {:,} pontos de referência ({:.1%}) foram usados para treinar '{}'.</translation>
</message>
<message>
<source>The adjusted areas take that ground as it is mapped.</source>
<translation>As áreas ajustadas tomam esse terreno como está mapeado.</translation>
</message>
<message>
<source>The classes of '{}' seem not to be those of the reference: {:.0%} agree as matched, but {:.0%} if paired {}.</source>
<translation>As classes de '{}' não parecem ser as da referência: {:.0%} concordam como foram associadas, mas {:.0%} se forem associadas {}.</translation>
</message>
<message>
<source>Classes of '{}' were matched by code: {}.</source>
<translation>As classes de '{}' foram associadas por código: {}.</translation>
</message>
<message>
<source>Classes of '{}' were matched by name: {}.</source>
<translation>As classes de '{}' foram associadas por nome: {}.</translation>
</message>
<message>
<source>No class of '{}' ({}) matches one of '{}' ({}). Give both the same class names or codes, or pair them in a class table.</source>
<translation>Nenhuma classe de '{}' ({}) corresponde a uma de '{}' ({}). Dê a ambos os mesmos nomes ou códigos de classe, ou pareie-as em uma tabela de classes.</translation>
</message>
<message>
<source>Classes of '{}' that '{}' lacks: {}.</source>
<translation>Classes de '{}' que faltam em '{}': {}.</translation>
</message>
<message>
<source>{} with {}</source>
<translation>{} com {}</translation>
</message>
<message>
<source>{} Text labels are numbered alphabetically. Train on the field with your codes, or give the reference its class names.</source>
<translation>{} Rótulos de texto são numerados em ordem alfabética. Treine com o campo dos seus códigos ou dê à referência os nomes das classes.</translation>
</message>
<message>
<source>The codes of '{}' were taken to be those of '{}', which numbers its classes alphabetically: {}.</source>
<translation>Supôs-se que os códigos de '{}' são os de '{}', que numera suas classes em ordem alfabética: {}.</translation>
</message>
<message>
<source>code {}</source>
<translation>código {}</translation>
</message>
<message>
<source>Classes with the same code but other names were taken as one: {}.</source>
<translation>Classes com o mesmo código, mas nomes diferentes, foram tratadas como uma só: {}.</translation>
</message>
<message>
<source>Give 2 to {} maps to compare, not {}.</source>
<translation>Informe de 2 a {} mapas para comparar, não {}.</translation>
</message>
<message>
<source>Give class probabilities for all {} maps, in their order, or for none.</source>
<translation>Informe as probabilidades das classes para todos os {} mapas, na ordem deles, ou para nenhum.</translation>
</message>
<message>
<source>'{}' belongs to '{}', not to '{}'. Give the class probabilities in the order of the maps.</source>
<translation>'{}' pertence a '{}', não a '{}'. Informe as probabilidades das classes na ordem dos mapas.</translation>
</message>
<message>
<source>Their '{}' is not their class in the map. If the strata come from another map, give that as the raster of the strata.</source>
<translation>O '{}' deles não é a sua classe no mapa. Se os estratos vêm de outro mapa, informe-o como o raster dos estratos.</translation>
</message>
<message>
<source>Strata, weights and plots can be declared for points only.</source>
<translation>Estratos, pesos e parcelas só podem ser declarados para pontos.</translation>
</message>
<message>
<source>The design '{}' has no strata or weights. Leave DESIGN automatic.</source>
<translation>O delineamento '{}' não tem estratos nem pesos. Deixe DESIGN no automático.</translation>
</message>
<message>
<source>The strata are those of the field '{}'.</source>
<translation>Os estratos são os do campo '{}'.</translation>
</message>
<message>
<source>The strata are measured on '{}'.</source>
<translation>Os estratos são medidos em '{}'.</translation>
</message>
<message>
<source>Each point stands for as much ground as its field '{}' says.</source>
<translation>Cada ponto representa tanto terreno quanto indica seu campo '{}'.</translation>
</message>
<message>
<source>Points with the same '{}' are one plot.</source>
<translation>Os pontos com o mesmo '{}' formam uma parcela.</translation>
</message>
<message>
<source>Their '{}' is not a number above 0.</source>
<translation>O '{}' deles não é um número maior que 0.</translation>
</message>
<message>
<source>They lie on nodata of '{}'.</source>
<translation>Eles caem em pixels sem dados de '{}'.</translation>
</message>
<message>
<source>the nodata of '{}'</source>
<translation>a área sem dados de '{}'</translation>
</message>
<message>
<source>The rest of their plot is in another stratum. A plot is drawn whole, in one stratum, and needs a number that no other plot has.</source>
<translation>O restante da parcela deles está em outro estrato. Uma parcela é sorteada inteira, em um só estrato, e precisa de um número que nenhuma outra tenha.</translation>
</message>
<message>
<source>They have no value in '{}'.</source>
<translation>Eles não têm valor em '{}'.</translation>
</message>
<message>
<source>the reference</source>
<translation>a referência</translation>
</message>
<message>
<source>Their '{}' is not their stratum in '{}'.</source>
<translation>O '{}' deles não é o seu estrato em '{}'.</translation>
</message>
<message>
<source>The strata in '{}' are not the classes of the map, so their sizes are not known. Give a weight field, a raster of the strata, or a field 'stratum_size'.</source>
<translation>Os estratos de '{}' não são as classes do mapa, por isso seus tamanhos são desconhecidos. Informe um campo de peso, um raster dos estratos ou um campo 'stratum_size'.</translation>
</message>
<message>
<source>Their '{}' does not fit the size of their stratum.</source>
<translation>O '{}' deles não condiz com o tamanho do seu estrato.</translation>
</message>
<message>
<source>Points {} of '{}' contradict the declared design. {}</source>
<translation>Os pontos {} de '{}' contradizem o delineamento declarado. {}</translation>
</message>
<message>
<source>Polygons and label rasters are no probability sample: the figures describe the reference pixels, and may flatter the map as a whole.</source>
<translation>Polígonos e rasters de rótulos não são uma amostra probabilística: os valores descrevem os pixels de referência e podem ser otimistas para o mapa como um todo.</translation>
</message>
<message>
<source>The points carry no sampling design, so the figures describe these points alone and there are no adjusted areas. If they were placed at random, set the sampling design (DESIGN) to 'simple', or to 'stratified' if that was done within each class of the map. If they were picked by hand, draw a random sample.</source>
<translation>Os pontos não trazem delineamento amostral, então os valores descrevem só estes pontos e não há áreas ajustadas. Se foram sorteados, defina o delineamento amostral (DESIGN) como 'simple', ou como 'stratified' se isso foi feito dentro de cada classe do mapa. Se foram escolhidos à mão, sorteie uma amostra aleatória.</translation>
</message>
<message>
<source>No point lies in {:.0%} of the map, as after a clip. The estimates take that part to be like the rest, and the intervals allow for anything there. Clip the map to match.</source>
<translation>Não há nenhum ponto em {:.0%} do mapa, como após um recorte. As estimativas supõem que essa parte é como o restante, e os intervalos admitem qualquer coisa ali. Recorte o mapa da mesma forma.</translation>
</message>
<message>
<source>Every point counts alike, and the figures describe the points, not the map.</source>
<translation>Todos os pontos têm o mesmo peso, e os valores descrevem os pontos, não o mapa.</translation>
</message>
<message>
<source>Each point is weighted by the area of its class in '{}'. This is right if the points were placed at random, over the whole map or within each of its classes.</source>
<translation>Cada ponto é ponderado pela área de sua classe em '{}'. Isso é correto se os pontos foram distribuídos ao acaso, em todo o mapa ou dentro de cada uma de suas classes.</translation>
</message>
<message>
<source>Every reference pixel counts alike. The intervals treat each polygon or patch as one cluster, because its pixels are not independent. {}</source>
<translation>Todos os pixels de referência têm o mesmo peso. Os intervalos tratam cada polígono ou mancha como um conglomerado, porque seus pixels não são independentes. {}</translation>
</message>
<message>
<source>Reference pixels are weighted by the area of their class in '{}', with each polygon or patch as one cluster. {}</source>
<translation>Os pixels de referência são ponderados pela área de sua classe em '{}', com cada polígono ou mancha como um conglomerado. {}</translation>
</message>
<message>
<source>Each is weighted by the area of its class in the map (post-stratified).</source>
<translation>Cada um é ponderado pela área da sua classe no mapa (pós-estratificação).</translation>
</message>
<message>
<source>There is no design '{}'. Choose from: {}.</source>
<translation>Não existe o delineamento '{}'. Escolha entre: {}.</translation>
</message>
<message>
<source>The points were declared a simple random sample.</source>
<translation>Os pontos foram declarados como uma amostra aleatória simples.</translation>
</message>
<message>
<source>Each counts alike: some classes have too few points to be weighted by area.</source>
<translation>Todos têm o mesmo peso: algumas classes têm poucos pontos para serem ponderadas pela área.</translation>
</message>
<message>
<source>Only {:,} of the {:,} features of '{}' have a label, and none of those lies on '{}'. Label some that do.</source>
<translation>Só {:,} das {:,} feições de '{}' têm rótulo, e nenhuma delas fica sobre '{}'. Rotule algumas que fiquem.</translation>
</message>
<message>
<source>No label of '{}' lies on a classified pixel of '{}'. Check that they cover the same place, that each has the right CRS, and that x and y are not swapped.</source>
<translation>Nenhum rótulo de '{}' cai em um pixel classificado de '{}'. Verifique se cobrem o mesmo lugar, se cada um tem o SRC correto e se x e y não estão trocados.</translation>
</message>
<message>
<source>'{}' has codes of classes ({}), but '{}' shows their groups, which reuse some of the classes' codes. Choose a field with the groups, or with names.</source>
<translation>'{}' tem códigos de classes ({}), mas '{}' mostra os seus grupos, que reutilizam alguns códigos das classes. Escolha um campo com os grupos, ou com nomes.</translation>
</message>
<message>
<source>left out</source>
<translation>de fora</translation>
</message>
<message>
<source>'{}' has no labels at any point of '{}'.</source>
<translation>'{}' não tem rótulos em nenhum ponto de '{}'.</translation>
</message>
<message>
<source>{:,} units are off the map or less than half covered by the reference.</source>
<translation>{:,} unidades estão fora do mapa ou têm menos da metade coberta pela referência.</translation>
</message>
<message>
<source>'{}' has no class '{}'. It has: {}.</source>
<translation>'{}' não tem a classe '{}'. Tem: {}.</translation>
</message>
<message>
<source>Points that already had a label, and keep it: {:,}.</source>
<translation>Pontos que já tinham rótulo e o mantêm: {:,}.</translation>
</message>
<message>
<source>That would make {:,} strata. Use fewer zones or classes.</source>
<translation>Isso geraria {:,} estratos. Use menos zonas ou classes.</translation>
</message>
<message>
<source>The features to avoid cover all of '{}'.</source>
<translation>As feições a evitar cobrem todo o '{}'.</translation>
</message>
<message>
<source>These answers count as no label: {}.</source>
<translation>Estas respostas contam como sem rótulo: {}.</translation>
</message>
<message>
<source>These answers are no classes of the map: {}.</source>
<translation>Estas respostas não são classes do mapa: {}.</translation>
</message>
<message>
<source>'{}' has codes and '{}' has names. Give the map, whose legend links them.</source>
<translation>'{}' tem códigos e '{}' tem nomes. Informe o mapa, cuja legenda os associa.</translation>
</message>
<message>
<source>No point has labels from two interpreters. Found: {}. Give more answers, or name their fields.</source>
<translation>Nenhum ponto tem rótulos de dois intérpretes. Encontrados: {}. Informe mais respostas ou indique os seus campos.</translation>
</message>
<message>
<source>'{}' already has other labels from '{}'. Rename the file if it is someone else's, or join it to the original sample.</source>
<translation>'{}' já tem outros rótulos de '{}'. Renomeie o arquivo se for de outra pessoa, ou una-o à amostra original.</translation>
</message>
<message>
<source>Classes that '{}' lacks, so that they can only be wrong:</source>
<translation>Classes que faltam em '{}' e que, por isso, só podem estar erradas:</translation>
</message>
<message>
<source>Classes of '{}' that no class of the map is paired with:</source>
<translation>Classes de '{}' com as quais nenhuma classe do mapa está pareada:</translation>
</message>
<message>
<source>{} (not paired)</source>
<translation>{} (sem par)</translation>
</message>
<message>
<source>The class table pairs no class of '{}' with one of '{}' ({}). Write the reference's classes in its column 'to'.</source>
<translation>A tabela de classes não pareia nenhuma classe de '{}' com uma de '{}' ({}). Escreva as classes da referência na coluna 'to'.</translation>
</message>
<message>
<source>The bands of '{}' ({}) do not match the classes of its map ({}). It needs one band for each class.</source>
<translation>As bandas de '{}' ({}) não correspondem às classes do seu mapa ({}). É preciso uma banda por classe.</translation>
</message>
<message>
<source>'{}' has no values at the reference.</source>
<translation>'{}' não tem valores na referência.</translation>
</message>
<message>
<source>The bands of '{}' are not probabilities: they add up to between {:.4g} and {:.4g}. Use the class probabilities of maximum likelihood, the neural network or KNN.</source>
<translation>As bandas de '{}' não são probabilidades: a sua soma fica entre {:.4g} e {:.4g}. Use as probabilidades das classes da máxima verossimilhança, da rede neural ou do KNN.</translation>
</message>
<message>
<source>The cover threshold must lie between 0 and 1, not {}.</source>
<translation>O limiar de cobertura deve estar entre 0 e 1, e não ser {}.</translation>
</message>
<message>
<source>The number of sub-samples must be a square from 1 to {}.</source>
<translation>O número de subamostras deve ser um quadrado perfeito de 1 a {}.</translation>
</message>
<message>
<source>The confidence level must be from 0.5 to below 1, not {}.</source>
<translation>O nível de confiança deve ser pelo menos 0.5 e menor que 1, não {}.</translation>
</message>
<message>
<source>stratified random</source>
<translation>aleatório estratificado</translation>
</message>
<message>
<source>simple random</source>
<translation>aleatório simples</translation>
</message>
<message>
<source>systematic</source>
<translation>sistemático</translation>
</message>
<message>
<source>{:,} points should give a standard error of about {:.1%} overall.</source>
<translation>{:,} pontos devem dar um erro padrão global de cerca de {:.1%}.</translation>
</message>
<message>
<source>The map</source>
<translation>O mapa</translation>
</message>
<message>
<source>{:,} pixels ({:.1%} of the map) are kept clear of. The intervals of an assessment will allow for anything there.</source>
<translation>São evitados {:,} pixels ({:.1%} do mapa). Os intervalos de uma avaliação admitirão qualquer coisa ali.</translation>
</message>
<message>
<source>The sample has {:,} points already. Ask for a larger total.</source>
<translation>A amostra já tem {:,} pontos. Peça um total maior.</translation>
</message>
<message>
<source>Points: {}.</source>
<translation>Pontos: {}.</translation>
</message>
<message>
<source>The grid of points all but misses the map. Ask for more points.</source>
<translation>A grade de pontos cai quase toda fora do mapa. Peça mais pontos.</translation>
</message>
<message>
<source>A systematic sample cannot be topped up.</source>
<translation>Uma amostra sistemática não pode ser ampliada.</translation>
</message>
<message>
<source>The area of {} should be known to about ± {:.0%}.</source>
<translation>A área de {} deve ser estimada com cerca de ± {:.0%}.</translation>
</message>
<message>
<source>New points among them: {:,}.</source>
<translation>Pontos novos entre eles: {:,}.</translation>
</message>
<message>
<source>Name one class whose area matters most (TARGET_CLASS).</source>
<translation>Indique uma única classe cuja área mais importa (TARGET_CLASS).</translation>
</message>
<message>
<source>No pixel of '{}' is {}.</source>
<translation>Nenhum pixel de '{}' é {}.</translation>
</message>
<message>
<source>Zones, probabilities and a class whose area matters need a stratified sample.</source>
<translation>Zonas, probabilidades e uma classe cuja área importa exigem uma amostra estratificada.</translation>
</message>
<message>
<source>{} strata need at least {} points, not {}.</source>
<translation>{} estratos precisam de pelo menos {} pontos, não {}.</translation>
</message>
<message>
<source>There are only {:,} pixels to draw from, so all were taken.</source>
<translation>Há apenas {:,} pixels disponíveis, então todos foram tomados.</translation>
</message>
<message>
<source>Each class is split by how sure the map is, which sharpens the estimates.</source>
<translation>Cada classe é dividida conforme a certeza do mapa, o que refina as estimativas.</translation>
</message>
<message>
<source>Sharpening needs class probabilities, and single points that were placed at random over this map or within its classes, two or more in each.</source>
<translation>O refinamento exige as probabilidades das classes e pontos individuais sorteados neste mapa ou dentro das suas classes, dois ou mais em cada uma.</translation>
</message>
<message>
<source>'{}' needs a band of probabilities for each of the {} classes of '{}'.</source>
<translation>'{}' precisa de uma banda de probabilidades para cada uma das {} classes de '{}'.</translation>
</message>
<message>
<source>'{}' has values below 0, so it holds no probabilities.</source>
<translation>'{}' tem valores abaixo de 0, portanto não contém probabilidades.</translation>
</message>
<message>
<source>The points carry their design, {} sampling, and the estimates follow it.</source>
<translation>Os pontos registram seu delineamento, {}, e as estimativas o seguem.</translation>
</message>
<message>
<source>The sizes or weights that the points carry, which add up to {:,.6g}, do not fit this map in any usual unit. The accuracies describe whatever ground they stand for, and there are no adjusted hectares. Assess the map that they were drawn from, or set the sampling design (DESIGN).</source>
<translation>Os tamanhos ou pesos que os pontos trazem, que somam {:,.6g}, não correspondem a este mapa em nenhuma unidade usual. As acurácias descrevem o terreno que eles representam, e não há hectares ajustados. Avalie o mapa do qual foram sorteados, ou defina o delineamento amostral (DESIGN).</translation>
</message>
<message>
<source>No point stands for {:.1%} of the map, such as ground that the sample avoided or where points were passed over. The estimates take it to be like the rest of its stratum, and the intervals allow for anything there.</source>
<translation>Nenhum ponto representa {:.1%} do mapa, como o terreno que a amostra evitou ou onde pontos foram pulados. As estimativas o supõem igual ao restante de seu estrato, e os intervalos admitem qualquer coisa ali.</translation>
</message>
<message>
<source>the points of weight {:g}</source>
<translation>os pontos de peso {:g}</translation>
</message>
<message>
<source>{:,} of the {:,.0f} points that were drawn are missing, as after a clip, a filter or a selection.</source>
<translation>Faltam {:,} dos {:,.0f} pontos sorteados, como após um recorte, um filtro ou uma seleção.</translation>
</message>
<message>
<source>Its variance is taken as that of a simple random sample, which is usually larger.</source>
<translation>Sua variância é tomada como a de uma amostra aleatória simples, que costuma ser maior.</translation>
</message>
<message>
<source>Points {} of '{}' have no stratum, so they are not part of its sample. Remove them, or choose a design yourself.</source>
<translation>Os pontos {} de '{}' não têm estrato, então não fazem parte da amostra. Remova-os ou escolha você mesmo um delineamento.</translation>
</message>
<message>
<source>The field '{}' of '{}' must be one positive number in each stratum, but is not at points {}. If the layer joins two samples, assess each by itself.</source>
<translation>O campo '{}' de '{}' deve ser um único número positivo em cada estrato, mas não é nos pontos {}. Se a camada reúne duas amostras, avalie cada uma separadamente.</translation>
</message>
<message>
<source>{} with no point in the layer</source>
<translation>{} sem nenhum ponto na camada</translation>
</message>
<message>
<source>The figures describe the remaining points alone, and there are no adjusted areas. Assess with the whole layer, or clip the map as the sample was clipped. If points were removed at random, set the sampling design (DESIGN).</source>
<translation>Os valores descrevem só os pontos restantes, e não há áreas ajustadas. Avalie com a camada inteira, ou recorte o mapa como a amostra foi recortada. Se os pontos foram removidos ao acaso, defina o delineamento amostral (DESIGN).</translation>
</message>
<message>
<source>strata with no point in the layer</source>
<translation>os estratos sem pontos na camada</translation>
</message>
<message>
<source>There are also strata with no point in the layer ({:.2%} of the area).</source>
<translation>Também há estratos sem nenhum ponto na camada ({:.2%} da área).</translation>
</message>
<message>
<source>'{}' is no sample of the Sampling design tool, so it cannot be topped up.</source>
<translation>'{}' não é uma amostra da ferramenta Delineamento amostral, por isso não pode ser ampliada.</translation>
</message>
<message>
<source>Points {} of '{}' were drawn from other strata, or were moved. Top up with the same map, design, zones, buffer, probabilities and features to avoid.</source>
<translation>Os pontos {} de '{}' foram sorteados em outros estratos, ou foram movidos. Amplie a amostra com os mesmos mapa, delineamento, zonas, buffer, probabilidades e feições a evitar.</translation>
</message>
<message>
<source>Points were deleted from '{}' or added to it. Top up the whole sample.</source>
<translation>Foram excluídos ou adicionados pontos em '{}'. Amplie a amostra inteira.</translation>
</message>
<message>
<source>Figures for zones need reference points, not polygons or a raster.</source>
<translation>Os valores por zona exigem pontos de referência, não polígonos nem um raster.</translation>
</message>
<message>
<source>Only one class has samples: '{}'. Add another class, or map it alone by spectral angle or distance with a threshold.</source>
<translation>Só uma classe tem amostras: '{}'. Acrescente outra classe, ou mapeie-a sozinha por ângulo espectral ou distância com um limiar.</translation>
</message>
<message>
<source>Binary encoding needs at least two bands. Use minimum distance.</source>
<translation>A codificação binária precisa de pelo menos duas bandas. Use distância mínima.</translation>
</message>
<message>
<source>Training a graph attention network</source>
<translation>Treinar uma rede de atenção em grafos</translation>
</message>
<message>
<source>Covariance shrinkage: {:.1%}.</source>
<translation>Regularização da covariância: {:.1%}.</translation>
</message>
<message>
<source>Covariance shrinkage: {}.</source>
<translation>Regularização da covariância: {}.</translation>
</message>
<message>
<source>Every class needs a prior above 0. These have none: {}.</source>
<translation>Toda classe precisa de uma probabilidade a priori maior que 0. Estas não têm: {}.</translation>
</message>
<message>
<source>Neighbours come from a seeded sample of {:,} pixels.</source>
<translation>Os vizinhos vêm de uma amostra aleatória reprodutível de {:,} pixels.</translation>
</message>
<message>
<source>There are too few training pixels for {} neighbours; using {}.</source>
<translation>Não há pixels de treinamento suficientes para {} vizinhos; usando {}.</translation>
</message>
<message>
<source>These classes have too few pixels to win a majority of {} votes: {}. Add samples, or use fewer neighbours or distance votes.</source>
<translation>Estas classes não têm pixels suficientes para obter a maioria de {} votos: {}. Acrescente amostras, ou use menos vizinhos ou votos por distância.</translation>
</message>
<message>
<source>its pixels and their classes differ in number</source>
<translation>os pixels e as suas classes diferem em número</translation>
</message>
<message>
<source>Trained for {:.0f} epochs, to a loss of {:.3f}.</source>
<translation>Treinada por {:.0f} épocas, até uma perda de {:.3f}.</translation>
</message>
<message>
<source>The network learns from a seeded sample of {:,} pixels.</source>
<translation>A rede aprende com uma amostra aleatória reprodutível de {:,} pixels.</translation>
</message>
<message>
<source>Training a random forest</source>
<translation>Treinar uma floresta aleatória</translation>
</message>
<message>
<source>Each tree learns from its own seeded sample of {:,} pixels.</source>
<translation>Cada árvore aprende com a sua própria amostra aleatória reprodutível de {:,} pixels.</translation>
</message>
<message>
<source>This forest would take about {:,} MB, and the limit is {} MB. Use fewer trees, or fewer pixels for each.</source>
<translation>Esta floresta ocuparia cerca de {:,} MB, e o limite é de {} MB. Use menos árvores, ou menos pixels para cada uma.</translation>
</message>
<message>
<source>A signature for each polygon needs training features.</source>
<translation>Uma assinatura por polígono requer feições de treinamento.</translation>
</message>
<message>
<source>A spectral angle needs at least two bands. Use minimum distance.</source>
<translation>Um ângulo espectral precisa de pelo menos duas bandas. Use distância mínima.</translation>
</message>
<message>
<source>A signature of '{}' is 0 in every band, so it has no angle.</source>
<translation>Uma assinatura de '{}' é 0 em todas as bandas, portanto não tem ângulo.</translation>
</message>
<message>
<source>A divergence needs at least two bands. Use minimum distance.</source>
<translation>Uma divergência precisa de pelo menos duas bandas. Use distância mínima.</translation>
</message>
<message>
<source>A divergence needs positive values, such as reflectance, but a signature of '{}' averages {:.4g}. Use the spectral angle.</source>
<translation>Uma divergência precisa de valores positivos, como a reflectância, mas uma assinatura de '{}' tem média {:.4g}. Use o ângulo espectral.</translation>
</message>
<message>
<source>Training a support vector machine</source>
<translation>Treinar uma máquina de vetores de suporte</translation>
</message>
<message>
<source>Support vectors: {:,}.</source>
<translation>Vetores de suporte: {:,}.</translation>
</message>
<message>
<source>A support vector machine trains on every pair of classes, so it takes at most {}, not {:,}. Use a random forest.</source>
<translation>Uma máquina de vetores de suporte treina com cada par de classes, por isso aceita no máximo {}, não {:,}. Use uma floresta aleatória.</translation>
</message>
<message>
<source>The machine learns from a seeded sample of {:,} pixels.</source>
<translation>A máquina aprende com uma amostra aleatória reprodutível de {:,} pixels.</translation>
</message>
<message>
<source>Training stopped early for {} pairs of classes. Lower the cost.</source>
<translation>O treinamento parou antes do fim em {} pares de classes. Reduza o custo.</translation>
</message>
<message>
<source>its support vectors are malformed</source>
<translation>os vetores de suporte estão malformados</translation>
</message>
<message>
<source>its trees are too deep</source>
<translation>as árvores são profundas demais</translation>
</message>
<message>
<source>its trees are malformed</source>
<translation>as árvores estão malformadas</translation>
</message>
<message>
<source>Dates such as '{}' do not show whether the day or the month comes first. Write them as 2023-05-31, in the names or under Dates.</source>
<translation>Datas como '{}' não mostram se o dia ou o mês vem primeiro. Escreva-as como 2023-05-31, nos nomes ou em Datas.</translation>
</message>
<message>
<source>Write each date as 2023-05-31.</source>
<translation>Escreva cada data como 2023-05-31.</translation>
</message>
<message>
<source>Cancelled.</source>
<translation>Cancelado.</translation>
</message>
<message>
<source> and {:,} more</source>
<translation> e mais {:,}</translation>
</message>
<message>
<source>or</source>
<translation>ou</translation>
</message>
<message>
<source>and</source>
<translation>e</translation>
</message>
<message>
<source>the settings of the components are invalid</source>
<translation>as configurações dos componentes são inválidas</translation>
</message>
<message>
<source>'{}' is the same everywhere: it has no context.</source>
<translation>'{}' é igual em toda parte: não tem contexto.</translation>
</message>
<message>
<source>its features do not match</source>
<translation>os atributos não correspondem</translation>
</message>
<message>
<source>the parts of its context features do not fit together</source>
<translation>as partes de seus atributos de contexto não se encaixam</translation>
</message>
<message>
<source>the radii for {} must run from 1 to {}</source>
<translation>os raios de {} devem ir de 1 a {}</translation>
</message>
<message>
<source>{} features: {}.</source>
<translation>{} atributos: {}.</translation>
</message>
<message>
<source>Time series: {}.</source>
<translation>Série temporal: {}.</translation>
</message>
<message>
<source>The network sees as red, green and blue: {}.</source>
<translation>A rede vê como vermelho, verde e azul: {}.</translation>
</message>
<message>
<source>Gaps are filled from a pixel's other dates, if at least {} are clear.</source>
<translation>As lacunas são preenchidas com as outras datas do pixel, se pelo menos {} estiverem sem nuvens.</translation>
</message>
<message>
<source>Pretrained features need an image of one date. Make a composite of the series.</source>
<translation>Os atributos pré-treinados exigem uma imagem de uma só data. Faça uma composição temporal da série.</translation>
</message>
<message>
<source>Bands left out, of no use on any date: {}.</source>
<translation>Bandas omitidas, por não servirem em nenhuma data: {}.</translation>
</message>
<message>
<source>{} cannot be computed from {}. Keep the product's files together under their own names, choose the sensor, or give the reflectance scale and offset: 0.0001 and 0 for reflectance times 10,000; 0.0000275 and -0.2 for Landsat Collection 2 Level 2.</source>
<translation>Não é possível calcular {} a partir de {}. Mantenha juntos os arquivos do produto com seus próprios nomes, escolha o sensor, ou informe a escala e o deslocamento da reflectância: 0.0001 e 0 para a reflectância vezes 10 000; 0.0000275 e -0.2 para Landsat Coleção 2 Nível 2.</translation>
</message>
<message>
<source>'{}' holds measurements. Segments have a whole number each.</source>
<translation>'{}' contém medições. Cada segmento deve ter um número inteiro.</translation>
</message>
<message>
<source>No segment of '{}' lies on the imagery. Check its CRS.</source>
<translation>Nenhum segmento de '{}' cai sobre as imagens. Verifique o seu SRC.</translation>
</message>
<message>
<source>'{}' has more than {:,} segments, the limit. Segment the scene at a larger scale, or in parts.</source>
<translation>'{}' tem mais de {:,} segmentos, o limite. Segmente a cena com uma escala maior, ou em partes.</translation>
</message>
<message>
<source>{} needs about {:,.0f} min for the whole image.</source>
<translation>{} precisa de cerca de {:,.0f} min para a imagem inteira.</translation>
</message>
<message>
<source>{} needs about {} s for the whole image.</source>
<translation>{} precisa de cerca de {} s para a imagem inteira.</translation>
</message>
<message>
<source>It was made by a newer Spectracover. Update the plugin.</source>
<translation>Foi criado por um Spectracover mais recente. Atualize o complemento.</translation>
</message>
<message>
<source>The weights are kept as '{}'.</source>
<translation>Os pesos ficam guardados como '{}'.</translation>
</message>
<message>
<source>'{}' has no intact .safetensors file of {}. Download {} into it.</source>
<translation>'{}' não tem um arquivo .safetensors íntegro de {}. Baixe {} para essa pasta.</translation>
</message>
<message>
<source>The model needs the weights of {}. Classify once with these pretrained features, or download {} and save it as '{}'.</source>
<translation>O modelo precisa dos pesos de {}. Classifique uma vez com estes atributos pré-treinados, ou baixe {} e salve como '{}'.</translation>
</message>
<message>
<source>Downloading {} MB, once, from {}</source>
<translation>Baixando {} MB, uma única vez, de {}</translation>
</message>
<message>
<source>The file from {} has the wrong checksum.</source>
<translation>O arquivo de {} tem a soma de verificação errada.</translation>
</message>
<message>
<source>The index cannot be computed from '{}': {}. Choose the sensor, or set the band roles, as in 'green=2, nir=4, swir1=5'.</source>
<translation>Não é possível calcular o índice a partir de '{}': {}. Escolha o sensor ou defina as funções das bandas, como em 'green=2, nir=4, swir1=5'.</translation>
</message>
<message>
<source>it is unknown which band is which</source>
<translation>não se sabe qual banda é qual</translation>
</message>
<message>
<source>{} needs a band known to be {}</source>
<translation>{} precisa de uma banda identificada como {}</translation>
</message>
<message>
<source>only these bands are known: {}</source>
<translation>só estas bandas são conhecidas: {}</translation>
</message>
<message>
<source>Bands: {}.</source>
<translation>Bandas: {}.</translation>
</message>
<message>
<source>There is no band {}: the imagery has {}.</source>
<translation>Não existe a banda {}: as imagens têm {}.</translation>
</message>
<message>
<source>Its bands allow: {}.</source>
<translation>Suas bandas permitem: {}.</translation>
</message>
<message>
<source>Reflectance is taken to be the stored value {}.</source>
<translation>Toma-se como reflectância o valor armazenado {}.</translation>
</message>
<message>
<source>The values seem to be {}, not reflectance.</source>
<translation>Os valores parecem ser {}, não reflectância.</translation>
</message>
<message>
<source>Give each role its own band, as in 'red=3, nir=4'. Roles: {}.</source>
<translation>Dê a cada função sua própria banda, como em 'red=3, nir=4'. Funções: {}.</translation>
</message>
<message>
<source> and one </source>
<translation> e outra como </translation>
</message>
<message>
<source>'{}' is too small or too even to be matched with the training scene. Give a varied scene of at least {} valid pixels.</source>
<translation>'{}' é pequena ou uniforme demais para ser ajustada à cena de treinamento. Informe uma cena variada com pelo menos {} pixels válidos.</translation>
</message>
<message>
<source>The land cover of '{}' is very unlike the training scene's, so its matched bands may be off. Mask any cloud, and check the map against some reference.</source>
<translation>A cobertura de '{}' é muito diferente da cobertura da cena de treinamento, por isso suas bandas ajustadas podem estar erradas. Mascare as nuvens e confira o mapa com alguma referência.</translation>
</message>
<message>
<source>'{}' is on another scale, and the selection takes these bands as they are: {}. Select the features again with it as the target scene.</source>
<translation>'{}' está em outra escala, e a seleção usa estas bandas como estão: {}. Selecione os atributos de novo com ela como cena de destino.</translation>
</message>
<message>
<source>its bands do not match</source>
<translation>as bandas não correspondem</translation>
</message>
<message>
<source>The dates, {} to {}, miss the model's season, {} to {} (month-day): no clear one lies within {} days of {}. Add dates from that time of year, or train on this season.</source>
<translation>As datas, de {} a {}, não cobrem a época do modelo, de {} a {} (mês-dia): nenhuma sem nuvens fica a até {} dias de {}. Adicione datas dessa época do ano, ou treine com a época atual.</translation>
</message>
<message>
<source>The model compares {} years, so it needs dates in each of as many, from {} to {} (month-day).</source>
<translation>O modelo compara {} anos, por isso precisa de datas nesse mesmo número de anos, de {} a {} (mês-dia) em cada um.</translation>
</message>
<message>
<source>the radius of its smoothing is invalid</source>
<translation>o raio da suavização é inválido</translation>
</message>
<message>
<source>Slopes need to know the size of a pixel, but '{}' has no CRS.</source>
<translation>A declividade exige o tamanho do pixel, mas '{}' não tem SRC.</translation>
</message>
<message>
<source>Cannot measure slopes in the CRS of '{}'</source>
<translation>Não é possível medir a declividade no SRC de '{}'</translation>
</message>
<message>
<source>A pixel needs {} clear dates, but the season has only {}.</source>
<translation>Um pixel precisa de {} datas sem nuvens, mas a época tem apenas {}.</translation>
</message>
<message>
<source>Cannot read a CRS</source>
<translation>Não é possível ler um SRC</translation>
</message>
<message>
<source>Cannot reproject an extent</source>
<translation>Não é possível reprojetar uma extensão</translation>
</message>
<message>
<source>Reading files</source>
<translation>A leitura de arquivos</translation>
</message>
<message>
<source>it is damaged or incomplete.</source>
<translation>está danificado ou incompleto.</translation>
</message>
<message>
<source>Cannot use the QGIS authentication '{}'.</source>
<translation>Não é possível usar a autenticação '{}' do QGIS.</translation>
</message>
<message>
<source>{} holds measurements such as {:g}, not classes. Classes are whole numbers or text.</source>
<translation>{} contém medições como {:g}, não classes. As classes são números inteiros ou texto.</translation>
</message>
<message>
<source>{} has letters that cannot be read, as in '{}'. Save it as UTF-8, or set the layer's encoding.</source>
<translation>{} tem letras ilegíveis, como em '{}'. Salve os dados como UTF-8 ou defina a codificação da camada.</translation>
</message>
<message>
<source>{} has more than {:,} different values, the limit for classes. It looks like an id or a measurement.</source>
<translation>{} tem mais de {:,} valores diferentes, o limite de classes. Parece um identificador ou uma medição.</translation>
</message>
<message>
<source>{} has the code {}; the limit is {:,}.</source>
<translation>{} tem o código {}; o limite é {:,}.</translation>
</message>
<message>
<source>The labels of '{}' are codes, but also text: {}. The code {} would be mapped as {}. Give those features a code, or leave their class empty.</source>
<translation>Os rótulos de '{}' são códigos, mas também texto: {}. O código {} sairia no mapa como {}. Dê um código a essas feições, ou deixe a classe delas vazia.</translation>
</message>
<message>
<source>All the samples are of one group, '{}'. Add samples of another, or map the classes instead of the groups.</source>
<translation>Todas as amostras são de um só grupo, '{}'. Adicione amostras de outro, ou mapeie as classes em vez dos grupos.</translation>
</message>
<message>
<source>`groups` needs a value for each of the {:,} rows.</source>
<translation>`groups` precisa de um valor para cada uma das {:,} linhas.</translation>
</message>
<message>
<source>Read as one class: {}.</source>
<translation>Lidos como uma única classe: {}.</translation>
</message>
<message>
<source>A pixel's surroundings have {:.0%} of the weight, and gain {:.1f} points. The map is smoothed only if that outweighs its narrow features, about {:.0%} of it.</source>
<translation>A vizinhança do pixel tem {:.0%} do peso e ganha {:.1f} pontos. O mapa só é suavizado se isso compensar suas feições estreitas, cerca de {:.0%} dele.</translation>
</message>
<message>
<source>Chosen: {}.</source>
<translation>Escolha: {}.</translation>
</message>
<message>
<source>These weights predicted held-out samples best. With few samples they stay near equal, and on a large scene a slow method must earn its time.</source>
<translation>Estes pesos foram os que melhor previram as amostras reservadas. Com poucas amostras eles ficam quase iguais e, em uma cena grande, um método lento precisa compensar o tempo que leva.</translation>
</message>
<message>
<source>The vote got {:.1%} of those samples right. The best alone was {}, with {:.1%}.</source>
<translation>A votação acertou {:.1%} dessas amostras. O melhor método isolado foi {}, com {:.1%}.</translation>
</message>
<message>
<source>Expect an accuracy of {:.0%} to {:.0%}, and assess the map on its own sample.</source>
<translation>Espere uma acurácia de {:.0%} a {:.0%}, e avalie o mapa com uma amostra própria.</translation>
</message>
<message>
<source>No method that looks at a pixel's surroundings was tried.</source>
<translation>Nenhum método que olhe o entorno de um pixel foi testado.</translation>
</message>
<message>
<source>Position alone scores {:.1%} on the same folds.</source>
<translation>A posição sozinha obtém {:.1%} nas mesmas partições.</translation>
</message>
<message>
<source>distilled for speed</source>
<translation>com destilação para ganhar velocidade</translation>
</message>
<message>
<source>then smoothing over {} pixels</source>
<translation>e depois uma suavização de {} pixels</translation>
</message>
<message>
<source>a graph attention network</source>
<translation>uma rede de atenção em grafos</translation>
</message>
<message>
<source>extra trees on the bands</source>
<translation>árvores extra-aleatórias com as bandas</translation>
</message>
<message>
<source>a neural network on the bands</source>
<translation>uma rede neural com as bandas</translation>
</message>
<message>
<source>extra trees on field averages</source>
<translation>árvores extra-aleatórias com as médias dos talhões</translation>
</message>
<message>
<source>extra trees on texture and edges</source>
<translation>árvores extra-aleatórias com textura e bordas</translation>
</message>
<message>
<source>Context was not tried: too few separate places have labels.</source>
<translation>O contexto não foi testado: há rótulos em muito poucos lugares distintos.</translation>
</message>
<message>
<source>Context features were not tried: allow more time for choosing.</source>
<translation>Os atributos de contexto não foram testados: dê mais tempo para a escolha.</translation>
</message>
<message>
<source>The graph network was not tried: allow more time for choosing.</source>
<translation>A rede em grafos não foi testada: dê mais tempo para a escolha.</translation>
</message>
<message>
<source>{} was left out. {}</source>
<translation>{} ficou de fora. {}</translation>
</message>
<message>
<source>{} looks at the whole scene. Give it imagery, not an array.</source>
<translation>{} considera a cena inteira. Informe imagens, não um array.</translation>
</message>
<message>
<source>The clusters explain {:.1%} of the variance in a seeded sample of {:,} pixels. Their centres, band by band:</source>
<translation>Os grupos explicam {:.1%} da variância em uma amostra aleatória reprodutível de {:,} pixels. Os seus centros, banda a banda:</translation>
</message>
<message>
<source>No row of pixels has a number in every column.</source>
<translation>Nenhuma linha de pixels tem um número em todas as colunas.</translation>
</message>
<message>
<source>The pixels are all alike, so there is nothing to cluster.</source>
<translation>Os pixels são todos iguais, portanto não há nada a agrupar.</translation>
</message>
<message>
<source>The pixels make only {} different clusters, not {}.</source>
<translation>Os pixels formam apenas {} grupos distintos, não {}.</translation>
</message>
<message>
<source>{:.1%} of the reference pixels were also trained on, which flatters its figures.</source>
<translation>{:.1%} dos pixels de referência também foram usados no treinamento, o que infla seus valores.</translation>
</message>
<message>
<source>{} with context</source>
<translation>{} com contexto</translation>
</message>
<message>
<source>Position alone</source>
<translation>Apenas a posição</translation>
</message>
<message>
<source>None of the methods can be used. {}</source>
<translation>Nenhum dos métodos pode ser usado. {}</translation>
</message>
<message>
<source>Whole {} were held out, {:,} in all, and training pixels within {} pixels of them were left out.</source>
<translation>Foram reservados por inteiro {}, {:,} no total, e os pixels de treinamento a até {} pixels deles ficaram de fora.</translation>
</message>
<message>
<source>Cross-validation in {} folds, on {:,} labelled pixels.</source>
<translation>Validação cruzada em {} partições, com {:,} pixels rotulados.</translation>
</message>
<message>
<source>Cross-validation in {} folds, on a seeded {:,} of the {:,} labelled pixels.</source>
<translation>Validação cruzada em {} partições, com {:,} dos {:,} pixels rotulados, sorteados com a semente.</translation>
</message>
<message>
<source>Whole groups of rows were held out, {:,} in all.</source>
<translation>Foram reservados grupos inteiros de linhas, {:,} no total.</translation>
</message>
<message>
<source>Rows have no position, so they were held out at random.</source>
<translation>As linhas não têm posição, por isso foram reservadas ao acaso.</translation>
</message>
<message>
<source>plain counts</source>
<translation>contagens simples</translation>
</message>
<message>
<source>Only one class has samples: '{}'. Add another class.</source>
<translation>Só uma classe tem amostras: '{}'. Adicione outra classe.</translation>
</message>
<message>
<source>polygons</source>
<translation>polígonos</translation>
</message>
<message>
<source>blocks about {} pixels wide</source>
<translation>blocos de cerca de {} pixels de largura</translation>
</message>
<message>
<source>Training on {:,} superpixels, {:,} of them labelled.</source>
<translation>Treinando com {:,} superpixels, {:,} deles rotulados.</translation>
</message>
<message>
<source>A pixel's own spectrum gets a weight of {:.2f}.</source>
<translation>O espectro do próprio pixel recebe um peso de {:.2f}.</translation>
</message>
<message>
<source>Importance needs training pixels, not a library or the statistics of objects.</source>
<translation>A importância exige pixels de treinamento, não uma biblioteca nem estatísticas de objetos.</translation>
</message>
<message>
<source>'{}' has values for fewer than two of the imagery's bands.</source>
<translation>'{}' tem valores para menos de duas bandas das imagens.</translation>
</message>
<message>
<source>'{}' is a spectral library, which can train only {}. Other methods need features or a raster; a table of points needs columns x and y.</source>
<translation>'{}' é uma biblioteca espectral, que só pode treinar {}. Os outros métodos precisam de feições ou de um raster; uma tabela de pontos precisa das colunas x e y.</translation>
</message>
<message>
<source>Spectra left out, without a class or any value: {:,}.</source>
<translation>Espectros omitidos, sem classe ou sem nenhum valor: {:,}.</translation>
</message>
<message>
<source>Bands left out, not covered by the library: {}.</source>
<translation>Bandas omitidas, não cobertas pela biblioteca: {}.</translation>
</message>
<message>
<source>It runs from {:g} to {:g} nm.</source>
<translation>Vai de {:g} a {:g} nm.</translation>
</message>
<message>
<source>There is no method '{}'. Choose from: {}.</source>
<translation>Não existe o método '{}'. Escolha entre: {}.</translation>
</message>
<message>
<source>Each training pixel counted below stands for one whole object.</source>
<translation>Cada pixel de treinamento contado abaixo representa um objeto inteiro.</translation>
</message>
<message>
<source>There are {:,} rows of pixels but {:,} labels.</source>
<translation>Há {:,} linhas de pixels, mas {:,} rótulos.</translation>
</message>
<message>
<source>No row of pixels has both a label and a number in every column.</source>
<translation>Nenhuma linha de pixels tem ao mesmo tempo um rótulo e um número em todas as colunas.</translation>
</message>
<message>
<source>Deciding by the statistics of objects needs segments. Give them too.</source>
<translation>Para decidir pelas estatísticas dos objetos são necessários segmentos. Informe-os também.</translation>
</message>
<message>
<source>The statistics of objects take the place of context and smoothing. Leave those out, or decide by vote.</source>
<translation>As estatísticas dos objetos substituem o contexto e a suavização. Omita-os, ou decida por votação.</translation>
</message>
<message>
<source>Dates, added features, context, smoothing and objects' statistics need training pixels, not a library.</source>
<translation>Datas, atributos adicionados, contexto, suavização e estatísticas de objetos exigem pixels de treinamento, não uma biblioteca.</translation>
</message>
<message>
<source>The model's features are computed from these bands.</source>
<translation>Os atributos do modelo são calculados a partir destas bandas.</translation>
</message>
<message>
<source>That makes {:,} features; the limit is {:,}. Ask for fewer.</source>
<translation>Isso dá {:,} atributos; o limite é {:,}. Peça menos.</translation>
</message>
<message>
<source>Cannot open '{}'</source>
<translation>Não é possível abrir '{}'</translation>
</message>
<message>
<source>'{}' holds features that were fitted to one scene, which cannot be joined with added features. Leave it out, and use the classifier's option for context.</source>
<translation>'{}' contém atributos ajustados a uma cena, que não podem ser combinados com atributos adicionados. Deixe-o de fora e use a opção de contexto do classificador.</translation>
</message>
<message>
<source>The recipe in the metadata of '{}' cannot be read ({}). Make the file again.</source>
<translation>Não é possível ler a receita nos metadados de '{}' ({}). Crie o arquivo novamente.</translation>
</message>
<message>
<source>The features in '{}' were fitted anew, so they do not mean what the model's did. Give the raw bands instead: the model computes its own features.</source>
<translation>Os atributos de '{}' foram ajustados de novo, portanto não significam o mesmo que os do modelo. Informe as bandas originais: o modelo calcula os próprios atributos.</translation>
</message>
<message>
<source>it is of another format</source>
<translation>é de outro formato</translation>
</message>
<message>
<source>it holds NaN</source>
<translation>contém NaN</translation>
</message>
<message>
<source>it has no classes or too many</source>
<translation>não tem classes ou tem classes demais</translation>
</message>
<message>
<source>its profiles differ</source>
<translation>os perfis diferem</translation>
</message>
<message>
<source>'{}' unpacks to more than {:,} MB, the limit for models.</source>
<translation>'{}' ocupa, descompactado, mais de {:,} MB, o limite para modelos.</translation>
</message>
<message>
<source>its classes do not match its legend</source>
<translation>as classes não correspondem à legenda</translation>
</message>
<message>
<source>its parts do not match</source>
<translation>suas partes não correspondem</translation>
</message>
<message>
<source>'{}' was saved by a newer Spectracover. Update the plugin to open it.</source>
<translation>'{}' foi salvo por um Spectracover mais recente. Atualize o complemento para abri-lo.</translation>
</message>
<message>
<source>Cannot read the model '{}': {}.</source>
<translation>Não é possível ler o modelo '{}': {}.</translation>
</message>
<message>
<source>'{}' is damaged or is not a Spectracover model ({}).</source>
<translation>'{}' está danificado ou não é um modelo do Spectracover ({}).</translation>
</message>
<message>
<source>Scenes mapped: {:,}; already finished: {:,}</source>
<translation>Cenas mapeadas: {:,}; já concluídas: {:,}</translation>
</message>
<message>
<source>'{}' is not a folder.</source>
<translation>'{}' não é uma pasta.</translation>
</message>
<message>
<source>The maps would be taken for scenes. Give them a folder of their own.</source>
<translation>Os mapas seriam confundidos com cenas. Dê a eles uma pasta própria.</translation>
</message>
<message>
<source>'{}' holds no scenes: rasters, products or folders of bands.</source>
<translation>'{}' não contém cenas: rasters, produtos ou pastas de bandas.</translation>
</message>
<message>
<source>Scene {:,} of {:,}: {}</source>
<translation>Cena {:,} de {:,}: {}</translation>
</message>
<message>
<source>{}; failed: {:,}. Mend or remove those, and run again to do only them. {}</source>
<translation>{}; com falha: {:,}. Corrija-as ou remova-as, e execute de novo para processar só essas. {}</translation>
</message>
<message>
<source>There is nothing to map: every scene is masked or is nodata.</source>
<translation>Não há nada a mapear: todas as cenas estão mascaradas ou sem dados.</translation>
</message>
<message>
<source>Its map is already finished.</source>
<translation>O mapa dela já está pronto.</translation>
</message>
<message>
<source>'{}' and '{}' would get the same map. Move or rename one.</source>
<translation>'{}' e '{}' teriam o mesmo mapa. Mova ou renomeie uma delas.</translation>
</message>
<message>
<source>Cannot read '{}'</source>
<translation>Não é possível ler '{}'</translation>
</message>
<message>
<source>It gets no map. {}</source>
<translation>Ela fica sem mapa. {}</translation>
</message>
<message>
<source>Mapped areas (pixel counts; the accuracy assessment adjusts them for error):</source>
<translation>Áreas mapeadas (contagem de pixels; a avaliação da acurácia as corrige pelo erro):</translation>
</message>
<message>
<source>{} (code {}): {:,} pixels{}, {:.1%}</source>
<translation>{} (código {}): {:,} pixels{}, {:.1%}</translation>
</message>
<message>
<source>Fewer than {} clear dates, or masked: {:,} pixels</source>
<translation>Com menos de {} datas sem nuvens, ou mascarados: {:,} pixels</translation>
</message>
<message>
<source>Most of the scene is not mapped: {:,} of {:,} pixels have fewer than {} clear dates.</source>
<translation>A maior parte da cena não foi mapeada: {:,} de {:,} pixels têm menos de {} datas sem nuvens.</translation>
</message>
<message>
<source>Nodata or masked: {:,} pixels</source>
<translation>Sem dados ou mascarados: {:,} pixels</translation>
</message>
<message>
<source>Most of the scene is not mapped: {:,} of {:,} pixels are nodata in some band.</source>
<translation>A maior parte da cena não foi mapeada: {:,} de {:,} pixels estão sem dados em alguma banda.</translation>
</message>
<message>
<source>Objects are classified on one machine. Leave out the Dask cluster.</source>
<translation>Os objetos são classificados em uma só máquina. Não use o cluster Dask.</translation>
</message>
<message>
<source>The classes' shares cannot be re-estimated for a model of objects.</source>
<translation>As proporções das classes não podem ser reestimadas para um modelo de objetos.</translation>
</message>
<message>
<source>The model looks at each pixel's surroundings, and was trained on a pixel size of {:.6g}, not {:.6g}. Resample the imagery to that size, or train again.</source>
<translation>O modelo considera a vizinhança de cada pixel e foi treinado com um tamanho de pixel de {:.6g}, não {:.6g}. Reamostre as imagens para esse tamanho, ou treine de novo.</translation>
</message>
<message>
<source>Nearly the whole map is '{}'. Check that the imagery is like the training data.</source>
<translation>Quase todo o mapa é '{}'. Verifique se as imagens se parecem com os dados de treinamento.</translation>
</message>
<message>
<source>There is nothing to map: every pixel has fewer than {} clear dates, or is masked.</source>
<translation>Não há nada a mapear: todos os pixels têm menos de {} datas sem nuvens ou estão mascarados.</translation>
</message>
<message>
<source>There is nothing to map: every pixel is masked or is nodata in some band.</source>
<translation>Não há nada a mapear: todos os pixels estão mascarados ou sem dados em alguma banda.</translation>
</message>
<message>
<source>The model's bands were matched by wavelength.</source>
<translation>As bandas do modelo foram associadas por comprimento de onda.</translation>
</message>
<message>
<source>The model's bands were matched by name.</source>
<translation>As bandas do modelo foram associadas por nome.</translation>
</message>
<message>
<source>The model's bands were matched by file name.</source>
<translation>As bandas do modelo foram associadas por nome de arquivo.</translation>
</message>
<message>
<source>The bands have no names or wavelengths to compare, so they are taken in order.</source>
<translation>As bandas não têm nomes nem comprimentos de onda para comparar, por isso são tomadas em ordem.</translation>
</message>
<message>
<source>'{}' as band {} instead of {}</source>
<translation>'{}' como banda {} em vez de {}</translation>
</message>
<message>
<source>The imagery's dates were put in the order of the model's.</source>
<translation>As datas das imagens foram postas na ordem das do modelo.</translation>
</message>
<message>
<source>The model was trained on {} bands{}, but the imagery has {}, and they cannot be matched by name or wavelength. If they are of one sensor, name it in Stack bands.</source>
<translation>O modelo foi treinado com {} bandas{}, mas as imagens têm {}, e não é possível associá-las por nome nem por comprimento de onda. Se forem de um mesmo sensor, informe-o em Empilhar bandas.</translation>
</message>
<message>
<source>The bands do not match the model's, and may be from another sensor. The imagery has {}.</source>
<translation>As bandas não correspondem às do modelo, e podem ser de outro sensor. As imagens têm {}.</translation>
</message>
<message>
<source>{:g} nm in place of {:g} nm</source>
<translation>{:g} nm em vez de {:g} nm</translation>
</message>
<message>
<source>'{}' in place of '{}'</source>
<translation>'{}' em vez de '{}'</translation>
</message>
<message>
<source>Pixels unlike the training data, where the map is a guess: {:.1%}.</source>
<translation>Pixels diferentes dos dados de treinamento, onde o mapa é um palpite: {:.1%}.</translation>
</message>
<message>
<source>This model keeps no training spectra, so pixels unlike them cannot be marked. Train and save it again with a supervised classifier, or leave that output out.</source>
<translation>Este modelo não guarda espectros de treinamento, portanto não é possível marcar os pixels diferentes deles. Treine-o e salve-o de novo com um classificador supervisionado, ou omita essa saída.</translation>
</message>
<message>
<source>{} of the {} dates lie in the model's season.</source>
<translation>{} das {} datas caem na época do modelo.</translation>
</message>
<message>
<source>The model uses terrain. Give the height model of this place too.</source>
<translation>O modelo usa o relevo. Informe também o modelo de alturas deste local.</translation>
</message>
<message>
<source>The model needs a time series of {}, but the imagery does not have several dates. If only its names lack them, give them under Dates.</source>
<translation>O modelo precisa de uma série temporal de {}, mas as imagens não têm várias datas. Se elas só faltam nos nomes, informe-as em Datas.</translation>
</message>
<message>
<source>Dates that do not have {}: {}.</source>
<translation>Datas que não têm {}: {}.</translation>
</message>
<message>
<source>This model classifies objects by their statistics, so it needs segments. Segment the imagery at the scale that was used in training.</source>
<translation>Este modelo classifica objetos pelas suas estatísticas, por isso precisa de segmentos. Segmente as imagens com a escala usada no treinamento.</translation>
</message>
<message>
<source>Cannot show the preview in the map's CRS</source>
<translation>Não é possível mostrar a pré-visualização no SRC do mapa</translation>
</message>
<message>
<source>This model looks at each pixel's neighbours. Zoom in to preview it.</source>
<translation>Este modelo considera os vizinhos de cada pixel. Aproxime o mapa para pré-visualizá-lo.</translation>
</message>
<message>
<source>The view is outside the study area.</source>
<translation>A vista está fora da área de estudo.</translation>
</message>
<message>
<source>{} {:.1%} to {:.1%}</source>
<translation>{} de {:.1%} para {:.1%}</translation>
</message>
<message>
<source>Priors, re-estimated on this scene: {}.</source>
<translation>Probabilidades a priori, reestimadas nesta cena: {}.</translation>
</message>
<message>
<source>The classes' shares cannot be re-estimated for a model of the method '{}', which has no priors. Turn that option off, or train maximum likelihood, a neural network, a random forest or nearest neighbours.</source>
<translation>As proporções das classes não podem ser reestimadas para um modelo do método '{}', que não tem probabilidades a priori. Desative essa opção, ou treine máxima verossimilhança, uma rede neural, uma floresta aleatória ou vizinhos mais próximos.</translation>
</message>
<message>
<source>A worker on '{}' cannot see '{}'.</source>
<translation>Um nó de trabalho em '{}' não consegue ver '{}'.</translation>
</message>
<message>
<source>A worker on '{}' sees a different file at '{}'.</source>
<translation>Um nó de trabalho em '{}' vê um arquivo diferente em '{}'.</translation>
</message>
<message>
<source>Workers read the imagery themselves, so put it on storage that every machine reaches by the same path.</source>
<translation>Os nós de trabalho leem as imagens por conta própria, então coloque-as em um armazenamento que todas as máquinas acessem pelo mesmo caminho.</translation>
</message>
<message>
<source>A worker on '{}' has Spectracover {}.</source>
<translation>Um nó de trabalho em '{}' tem o Spectracover {}.</translation>
</message>
<message>
<source>This model looks at each pixel's surroundings, which a table of pixels lacks. Use classify on the imagery.</source>
<translation>Este modelo considera a vizinhança de cada pixel, que uma tabela de pixels não tem. Use classify com as imagens.</translation>
</message>
<message>
<source>Expected an array of pixels. Imagery in files takes labels in files.</source>
<translation>Era esperado um array de pixels. Imagens em arquivos requerem rótulos em arquivos.</translation>
</message>
<message>
<source>Pixels need a row for each pixel and a column for each band, not shape {}.</source>
<translation>Os pixels precisam de uma linha por pixel e uma coluna por banda, não do formato {}.</translation>
</message>
<message>
<source>The pixels have {} columns, but the model was trained on {} bands. Give a row for each pixel and a column for each band.</source>
<translation>Os pixels têm {} colunas, mas o modelo foi treinado com {} bandas. Informe uma linha por pixel e uma coluna por banda.</translation>
</message>
<message>
<source>No label of '{}' lies on a valid pixel of '{}'.</source>
<translation>Nenhum rótulo de '{}' fica sobre um pixel válido de '{}'.</translation>
</message>
<message>
<source>The table has no single column for these of the model's bands: {}. It has: {}. Rename its columns, or give a plain array in the model's order.</source>
<translation>A tabela não tem uma coluna única para estas bandas do modelo: {}. Ela tem: {}. Renomeie suas colunas, ou informe uma matriz simples na ordem do modelo.</translation>
</message>
<message>
<source>Pixels must be numbers: {}.</source>
<translation>Os pixels devem ser números: {}.</translation>
</message>
<message>
<source>The labelled pixels hold more than {:,} values, the limit for a table. Label fewer pixels, or choose fewer bands.</source>
<translation>Os pixels rotulados contêm mais de {:,} valores, o limite de uma tabela. Rotule menos pixels, ou escolha menos bandas.</translation>
</message>
<message>
<source>Training pixels: {}.</source>
<translation>Pixels de treinamento: {}.</translation>
</message>
<message>
<source>No label of '{}' lies on a valid pixel of '{}'. Check that they cover the same place and that each has the right CRS.</source>
<translation>Nenhum rótulo de '{}' cai sobre um pixel válido de '{}'. Verifique se cobrem o mesmo local e se cada um tem o SRC correto.</translation>
</message>
<message>
<source>Classes that dominate no segment, and will not be mapped: {}. Segment at a smaller scale.</source>
<translation>Classes que não dominam nenhum segmento e não serão mapeadas: {}. Segmente com uma escala menor.</translation>
</message>
<message>
<source>No label lies on a segment of '{}'.</source>
<translation>Nenhum rótulo cai sobre um segmento de '{}'.</translation>
</message>
<message>
<source>The imagery seems to be on another scale than the model: the values of the imagery carry an offset of {:,g}, as Sentinel-2's do since 2022, and those of the training data do not.</source>
<translation>As imagens parecem estar em outra escala que a do modelo: os seus valores têm um deslocamento de {:,g}, como os do Sentinel-2 desde 2022, e os dos dados de treinamento não.</translation>
</message>
<message>
<source>The imagery seems to be on another scale than the model: the values of the training data carry an offset of {:,g}, as Sentinel-2's do since 2022, and those of the imagery do not.</source>
<translation>As imagens parecem estar em outra escala que a do modelo: os valores dos dados de treinamento têm um deslocamento de {:,g}, como os do Sentinel-2 desde 2022, e os das imagens não.</translation>
</message>
<message>
<source>Give the imagery an offset of {:,g} in Stack bands, or turn off the check of values.</source>
<translation>Dê às imagens um deslocamento de {:,g} em Empilhar bandas, ou desative a verificação de valores.</translation>
</message>
<message>
<source>The imagery's stored values are scaled as those of the training data were.</source>
<translation>Os valores armazenados das imagens são escalados como os dos dados de treinamento.</translation>
</message>
<message>
<source>The imagery seems to be on another scale than the model: {} runs from about {:.4g} to {:.4g}, but was {:.4g} to {:.4g} in training. Give it the same scale and units, or turn off the check of values if it really is this unlike.</source>
<translation>As imagens parecem estar em outra escala que a do modelo: {} vai de cerca de {:.4g} a {:.4g}, mas ia de {:.4g} a {:.4g} no treinamento. Dê a elas a mesma escala e as mesmas unidades, ou desative a verificação de valores se forem mesmo tão diferentes.</translation>
</message>
<message>
<source>The bands seem to be in another order than in training: their values fit the model far better as {}. Stack them in the training imagery's order, or turn off the check of values if this order is right.</source>
<translation>As bandas parecem estar em outra ordem que no treinamento: seus valores se ajustam muito melhor ao modelo como {}. Empilhe-as na ordem das imagens de treinamento, ou desative a verificação de valores se esta ordem estiver certa.</translation>
</message>
<message>
<source>Overall accuracy: {:.1%}.</source>
<translation>Acurácia global: {:.1%}.</translation>
</message>
<message>
<source>a raster of strata</source>
<translation>um raster de estratos</translation>
</message>
<message>
<source>a label raster</source>
<translation>um raster de rótulos</translation>
</message>
<message>
<source>Give a level such as 0.9 or 90.</source>
<translation>Informe um nível como 0.9 ou 90.</translation>
</message>
<message>
<source>a raster of segments</source>
<translation>um raster de segmentos</translation>
</message>
<message>
<source>Give training features, a training raster or a spectral library: only one.</source>
<translation>Informe feições de treinamento, um raster de treinamento ou uma biblioteca espectral: apenas uma das três opções.</translation>
</message>
<message>
<source>Composite of {:,} scenes: {}.</source>
<translation>Composição de {:,} cenas: {}.</translation>
</message>
<message>
<source>Pixels with no clear date, which are nodata: {:,}.</source>
<translation>Pixels sem nenhuma data livre de nuvens, que ficam sem dados: {:,}.</translation>
</message>
<message>
<source>No scene is of {}, so it cannot be left out.</source>
<translation>Nenhuma cena é de {}, por isso essa data não pode ser excluída.</translation>
</message>
<message>
<source>Every date is left out.</source>
<translation>Todas as datas foram excluídas.</translation>
</message>
<message>
<source>Give the first and the last date.</source>
<translation>Informe a data inicial e a final.</translation>
</message>
<message>
<source>Give the scale as well as the offset.</source>
<translation>Informe a escala, além do deslocamento.</translation>
</message>
<message>
<source>'{}' has no labels. Give answers, or name their fields.</source>
<translation>'{}' não tem rótulos. Informe respostas ou indique os seus campos.</translation>
</message>
<message>
<source>a mask</source>
<translation>uma máscara</translation>
</message>
<message>
<source>Indices, in band order: {}.</source>
<translation>Índices, na ordem das bandas: {}.</translation>
</message>
<message>
<source>{} features, from {} components.</source>
<translation>{} atributos, a partir de {} componentes.</translation>
</message>
<message>
<source>Name an output: the segments, their polygons or both.</source>
<translation>Informe uma saída: os segmentos, os seus polígonos ou ambos.</translation>
</message>
<message>
<source>Segments: {:,}.</source>
<translation>Segmentos: {:,}.</translation>
</message>
<message>
<source>a height model</source>
<translation>um modelo de alturas</translation>
</message>
<message>
<source>The class table is empty. Give a row for each class to change.</source>
<translation>A tabela de classes está vazia. Informe uma linha para cada classe a alterar.</translation>
</message>
<message>
<source>Give a cell size or a raster to take the grid from, not both.</source>
<translation>Informe um tamanho de célula ou um raster do qual tomar a grade, não os dois.</translation>
</message>
<message>
<source>Give training features with their class field, or a training raster</source>
<translation>Informe feições de treinamento com seu campo de classe, ou um raster de treinamento</translation>
</message>
<message>
<source>Give reference features with their class field, or a reference raster</source>
<translation>Informe feições de referência com seu campo de classe, ou um raster de referência</translation>
</message>
<message>
<source>{}, not both.</source>
<translation>{}, não ambos.</translation>
</message>
<message>
<source>The training features are the reference, so that is split in two instead.</source>
<translation>As feições de treinamento são a referência, por isso ela é dividida em duas.</translation>
</message>
<message>
<source>Give a number from {:g} upwards.</source>
<translation>Informe um número igual ou maior que {:g}.</translation>
</message>
<message>
<source>{} ({}) cannot be {!r}. {}</source>
<translation>{} ({}) não pode ser {!r}. {}</translation>
</message>
<message>
<source>Give a number.</source>
<translation>Informe um número.</translation>
</message>
<message>
<source>Give a number from {:g} to {:,.10g}.</source>
<translation>Informe um número de {:g} a {:,.10g}.</translation>
</message>
<message>
<source>{} has no option '{}'. It has: {}.</source>
<translation>{} não tem a opção '{}'. Tem: {}.</translation>
</message>
<message>
<source>That comma may mark decimals or thousands; use a point or none.</source>
<translation>Essa vírgula pode marcar decimais ou milhares; use um ponto ou nenhum separador.</translation>
</message>
<message>
<source>Give a whole number.</source>
<translation>Informe um número inteiro.</translation>
</message>
<message>
<source>Give True or False.</source>
<translation>Informe True ou False.</translation>
</message>
<message>
<source>Choose from: {}.</source>
<translation>Escolha entre: {}.</translation>
</message>
<message>
<source>Give 1 to 10 whole numbers.</source>
<translation>Informe de 1 a 10 números inteiros.</translation>
</message>
<message>
<source>It has {} values for {} classes. {}</source>
<translation>Há {} valores para {} classes. {}</translation>
</message>
<message>
<source>Use a point for decimals, or a semicolon between two values.</source>
<translation>Use ponto para os decimais, ou ponto e vírgula entre dois valores.</translation>
</message>
<message>
<source>The output '{}' must end in {}.</source>
<translation>A saída '{}' deve terminar em {}.</translation>
</message>
<message>
<source>The output '{}' is a folder or a device. Name a file.</source>
<translation>A saída '{}' é uma pasta ou um dispositivo. Informe um arquivo.</translation>
</message>
<message>
<source>The output '{}' is part of a shapefile. Choose another name.</source>
<translation>A saída '{}' é parte de um shapefile. Escolha outro nome.</translation>
</message>
<message>
<source>The output '{}' is also an input. Choose another name.</source>
<translation>A saída '{}' também é uma entrada. Escolha outro nome.</translation>
</message>
<message>
<source>Cannot write '{}': '{}' is read-only.</source>
<translation>Não é possível gravar '{}': '{}' é somente leitura.</translation>
</message>
<message>
<source>Cannot replace '{}', which is open in another program. Close it there, or choose another name.</source>
<translation>Não é possível substituir '{}', que está aberto em outro programa. Feche-o lá, ou escolha outro nome.</translation>
</message>
<message>
<source>Cannot write '{}': {}.</source>
<translation>Não é possível gravar '{}': {}.</translation>
</message>
<message>
<source>Cannot write the results: {}</source>
<translation>Não é possível gravar os resultados: {}</translation>
</message>
<message>
<source>in a terminal</source>
<translation>em um terminal</translation>
</message>
<message>
<source>{} needs {}, which could not be imported ({}). Run this command {}, then restart QGIS or Python:</source>
<translation>{} precisa de {}, que não pôde ser importado ({}). Execute este comando {} e reinicie o QGIS ou o Python:</translation>
</message>
<message>
<source>in the OSGeo4W Shell</source>
<translation>no OSGeo4W Shell</translation>
</message>
<message>
<source>with the Python inside QGIS.app</source>
<translation>com o Python que vem no QGIS.app</translation>
</message>
<message>
<source>Cannot measure areas in the raster's CRS</source>
<translation>Não é possível medir áreas no SRC do raster</translation>
</message>
<message>
<source>'{}' has no bands of its own. Choose one of its parts: {}. For a Sentinel-2 product, use Stack bands.</source>
<translation>'{}' não tem bandas próprias. Escolha uma de suas partes: {}. Para um produto Sentinel-2, use Empilhar bandas.</translation>
</message>
<message>
<source>'{}' holds complex values. Convert them to amplitude first.</source>
<translation>'{}' contém valores complexos. Converta-os antes em amplitude.</translation>
</message>
<message>
<source>Cannot place '{}' by its control points</source>
<translation>Não é possível posicionar '{}' por seus pontos de controle</translation>
</message>
<message>
<source>Cannot open the raster '{}'</source>
<translation>Não é possível abrir o raster '{}'</translation>
</message>
<message>
<source>Bands chosen: {}.</source>
<translation>Bandas escolhidas: {}.</translation>
</message>
<message>
<source>flagged bad</source>
<translation>marcada como defeituosa</translation>
</message>
<message>
<source>Bands left out, {}: {}.</source>
<translation>Bandas omitidas ({}): {}.</translation>
</message>
<message>
<source>Every band of '{}' is {}.</source>
<translation>Nenhuma banda de '{}' é utilizável. Motivo: {}.</translation>
</message>
<message>
<source>nodata everywhere</source>
<translation>sem dados em toda a extensão</translation>
</message>
<message>
<source>It has a band twice.</source>
<translation>Há uma banda repetida.</translation>
</message>
<message>
<source>constant</source>
<translation>constante</translation>
</message>
<message>
<source>Give positions and ranges from 1, such as 1-4, 7.</source>
<translation>Informe posições e intervalos a partir de 1, como 1-4, 7.</translation>
</message>
<message>
<source>a copy of {}</source>
<translation>cópia de {}</translation>
</message>
<message>
<source>numbers of unknown scale</source>
<translation>números de escala desconhecida</translation>
</message>
<message>
<source>reflectance</source>
<translation>reflectância</translation>
</message>
<message>
<source>radiance</source>
<translation>radiância</translation>
</message>
<message>
<source>digital numbers</source>
<translation>números digitais</translation>
</message>
<message>
<source>digital numbers with a large offset</source>
<translation>números digitais com um grande deslocamento</translation>
</message>
<message>
<source>heights</source>
<translation>alturas</translation>
</message>
<message>
<source>'{}' has {} bands, but {} has a single one.</source>
<translation>'{}' tem {} bandas, mas {} tem apenas uma.</translation>
</message>
<message>
<source>'{}' holds measurements, not classes. Codes are whole numbers.</source>
<translation>'{}' contém medições, não classes. Os códigos são números inteiros.</translation>
</message>
<message>
<source>'{}' has more than {:,} different values, the limit for classes. It looks like an image, not a raster of classes.</source>
<translation>'{}' tem mais de {:,} valores diferentes, o limite de classes. Parece uma imagem, não um raster de classes.</translation>
</message>
<message>
<source>In '{}', {} is taken as nodata ({:,} pixels). If it is a class, give it a name in the layer's symbology.</source>
<translation>Em '{}', {} é tratado como sem dados ({:,} pixels). Se for uma classe, dê-lhe um nome na simbologia da camada.</translation>
</message>
<message>
<source>'{}' is nodata everywhere.</source>
<translation>'{}' está sem dados em toda a sua extensão.</translation>
</message>
<message>
<source>Every pixel of '{}' is unclassified.</source>
<translation>Todos os pixels de '{}' estão não classificados.</translation>
</message>
<message>
<source>{} has no class '{}'. It has: {}.</source>
<translation>{} não tem a classe '{}'. Tem: {}.</translation>
</message>
<message>
<source>The metadata item {} of '{}' is damaged.</source>
<translation>O item de metadados {} de '{}' está danificado.</translation>
</message>
<message>
<source>a map</source>
<translation>um mapa</translation>
</message>
<message>
<source>Cannot read the legend of '{}'</source>
<translation>Não é possível ler a legenda de '{}'</translation>
</message>
<message>
<source>Install the same Spectracover, NumPy and GDAL there as here.</source>
<translation>Instale lá as mesmas versões de Spectracover, NumPy e GDAL que há aqui.</translation>
</message>
<message>
<source>Running on a cluster</source>
<translation>A execução em um cluster</translation>
</message>
<message>
<source>Dask cluster: {:,} workers with {:,} threads.</source>
<translation>Cluster Dask: {:,} workers com {:,} threads.</translation>
</message>
<message>
<source>Cannot reach a Dask scheduler at '{}' ({}). Give the address that 'dask scheduler' prints, such as tcp://host:8786.</source>
<translation>Não é possível conectar a um escalonador Dask em '{}' ({}). Informe o endereço que 'dask scheduler' exibe, como tcp://host:8786.</translation>
</message>
<message>
<source>The Dask client is closed. Connect a new one.</source>
<translation>O cliente Dask está fechado. Conecte um novo.</translation>
</message>
<message>
<source>The version of {} is {} here, but {}.</source>
<translation>A versão de {} é {} aqui, mas {}.</translation>
</message>
<message>
<source>Expected a Dask client or an address, not {}.</source>
<translation>Esperava-se um cliente Dask ou um endereço, não {}.</translation>
</message>
<message>
<source>Several workers died over the same window. Their logs say why; if they ran out of memory, allow 400 MB for each of their threads.</source>
<translation>Vários workers falharam na mesma janela. Os logs deles indicam a causa; se ficaram sem memória, reserve 400 MB para cada uma de suas threads.</translation>
</message>
<message>
<source>The Dask scheduler was lost, or it cancelled the work.</source>
<translation>A conexão com o escalonador Dask foi perdida, ou ele cancelou o trabalho.</translation>
</message>
<message>
<source>The Dask cluster has no workers. Start some with 'dask worker'.</source>
<translation>O cluster Dask não tem workers. Inicie alguns com 'dask worker'.</translation>
</message>
<message>
<source>the scheduler</source>
<translation>escalonador</translation>
</message>
<message>
<source>Cannot import {} on {}. {}</source>
<translation>Não é possível importar {} em: {}. {}</translation>
</message>
<message>
<source>{} on {}</source>
<translation>{} ({})</translation>
</message>
<message>
<source>{} The results may differ in their last digits.</source>
<translation>{} Os resultados podem diferir nos últimos dígitos.</translation>
</message>
<message>
<source>In '{}' and the other dates, {} is taken as nodata. If it is a real value, set another nodata value in the layers' transparency.</source>
<translation>Em '{}' e nas outras datas, {} é tratado como sem dados. Se for um valor real, defina outro valor sem dados na transparência das camadas.</translation>
</message>
<message>
<source>'{}' has pixels that are {} in every band, which are taken as nodata. If they are real values, set another nodata value in the layer's transparency.</source>
<translation>'{}' tem pixels que valem {} em todas as bandas, e são tratados como sem dados. Se forem valores reais, defina outro valor sem dados na transparência da camada.</translation>
</message>
<message>
<source>The imagery is decoded once, into {:,} MB of temporary files.</source>
<translation>As imagens são decodificadas uma única vez, em {:,} MB de arquivos temporários.</translation>
</message>
<message>
<source>The features are computed once, into {:,} MB of temporary files.</source>
<translation>Os atributos são calculados uma única vez, em {:,} MB de arquivos temporários.</translation>
</message>
<message>
<source>{:,} × {:,} pixels of {:.6g} × {:.6g}</source>
<translation>{:,} × {:,} pixels de {:.6g} × {:.6g}</translation>
</message>
<message>
<source>Cannot read the raster's CRS</source>
<translation>Não é possível ler o SRC do raster</translation>
</message>
<message>
<source>degrees</source>
<translation>graus</translation>
</message>
<message>
<source>Cannot reproject between the rasters</source>
<translation>Não é possível reprojetar entre os rasters</translation>
</message>
<message>
<source>'{}' is cut short: it has {:,} bytes, but its header needs {:,}. Download or copy it again.</source>
<translation>'{}' está incompleto: tem {:,} bytes, mas seu cabeçalho precisa de {:,}. Baixe-o ou copie-o novamente.</translation>
</message>
<message>
<source>'{}' is damaged ({}). Download or copy it again.</source>
<translation>'{}' está danificado ({}). Baixe-o ou copie-o novamente.</translation>
</message>
<message>
<source>No feature of the mask '{}' lies on the imagery.</source>
<translation>Nenhuma feição da máscara '{}' fica sobre as imagens.</translation>
</message>
<message>
<source>An extent is four numbers: west, south, east and north.</source>
<translation>Uma extensão tem quatro números: oeste, sul, leste e norte.</translation>
</message>
<message>
<source>The extent lies outside the imagery. Check its CRS.</source>
<translation>A extensão fica fora das imagens. Verifique o SRC dela.</translation>
</message>
<message>
<source>Cannot trace the polygons</source>
<translation>Não é possível traçar os polígonos</translation>
</message>
<message>
<source>There are more than {:,} polygons. Use the raster alone.</source>
<translation>Há mais de {:,} polígonos. Use só o raster.</translation>
</message>
<message>
<source>Composites left out: {}.</source>
<translation>Composições omitidas: {}.</translation>
</message>
<message>
<source>'{}' is missing or damaged, or holds no Landsat or Sentinel-2 product and no band files.</source>
<translation>'{}' está ausente ou danificado, ou não contém nenhum produto Landsat ou Sentinel-2 nem arquivos de bandas.</translation>
</message>
<message>
<source>'{}' is slow to read. Unpack it for speed.</source>
<translation>A leitura de '{}' é lenta. Descompacte-o para ganhar velocidade.</translation>
</message>
<message>
<source>The names of {} do not say which are bands. Choose the files themselves.</source>
<translation>Os nomes de {} não indicam quais são bandas. Escolha diretamente os arquivos.</translation>
</message>
<message>
<source>Files left out, not named as bands: {}.</source>
<translation>Arquivos omitidos, sem nome de banda: {}.</translation>
</message>
<message>
<source>None of the band files of '{}' is there. Keep them together.</source>
<translation>Nenhum dos arquivos de bandas de '{}' foi encontrado. Mantenha-os juntos.</translation>
</message>
<message>
<source>Band files missing beside '{}': {}.</source>
<translation>Faltam arquivos de bandas ao lado de '{}': {}.</translation>
</message>
<message>
<source>The folder '{}' holds no product and no band files.</source>
<translation>A pasta '{}' não contém nenhum produto nem arquivos de bandas.</translation>
</message>
<message>
<source>it names no band files</source>
<translation>não cita nenhum arquivo de banda</translation>
</message>
<message>
<source>it is cut short, or is not a Landsat MTL file</source>
<translation>está truncado ou não é um arquivo MTL do Landsat</translation>
</message>
<message>
<source>its sensor, '{}', has no reflective bands</source>
<translation>seu sensor, '{}', não tem bandas refletivas</translation>
</message>
<message>
<source>the sun was down, so there is no reflectance</source>
<translation>o sol estava abaixo do horizonte, portanto não há reflectância</translation>
</message>
<message>
<source>it has no reflectance scaling for band {}</source>
<translation>não tem fatores de reflectância para a banda {}</translation>
</message>
<message>
<source>its DATE_ACQUIRED is missing or is no date</source>
<translation>seu DATE_ACQUIRED está ausente ou não é uma data</translation>
</message>
<message>
<source>top-of-atmosphere reflectance</source>
<translation>reflectância no topo da atmosfera</translation>
</message>
<message>
<source>surface reflectance</source>
<translation>reflectância de superfície</translation>
</message>
<message>
<source>Cannot open '{}'. Check that it exists.</source>
<translation>Não é possível abrir '{}'. Verifique se ele existe.</translation>
</message>
<message>
<source>'{}' is over {} MB, the limit for metadata.</source>
<translation>'{}' ultrapassa {} MB, o limite para metadados.</translation>
</message>
<message>
<source>Cannot use '{}': {}. Download the product again.</source>
<translation>Não é possível usar '{}': {}. Baixe o produto novamente.</translation>
</message>
<message>
<source>it has no {}</source>
<translation>não tem {}</translation>
</message>
<message>
<source>its {} is '{}'</source>
<translation>seu {} é '{}'</translation>
</message>
<message>
<source>Fmask, bits 1 to 3</source>
<translation>Fmask, bits 1 a 3</translation>
</message>
<message>
<source>Fmask, codes 2, 4 and 255</source>
<translation>Fmask, códigos 2, 4 e 255</translation>
</message>
<message>
<source>Fmask, codes 0, 2 and 3</source>
<translation>Fmask, códigos 0, 2 e 3</translation>
</message>
<message>
<source>QA_PIXEL, bits 0 to 4</source>
<translation>QA_PIXEL, bits 0 a 4</translation>
</message>
<message>
<source>pixel_qa, bits 0, 3 and 5</source>
<translation>pixel_qa, bits 0, 3 e 5</translation>
</message>
<message>
<source>SCL, codes 0, 1, 3, 8, 9 and 10</source>
<translation>SCL, códigos 0, 1, 3, 8, 9 e 10</translation>
</message>
<message>
<source>QA60, bits 10 and 11</source>
<translation>QA60, bits 10 e 11</translation>
</message>
<message>
<source>Pictures not stacked: {}.</source>
<translation>Imagens de visualização não empilhadas: {}.</translation>
</message>
<message>
<source>Bands not stacked: {}.</source>
<translation>Bandas não empilhadas: {}.</translation>
</message>
<message>
<source>Several files hold {}: {}. Put each scene's date, as YYYYMMDD, in the names of its files.</source>
<translation>Vários arquivos contêm {}: {}. Ponha a data de cada cena, como AAAAMMDD, nos nomes dos seus arquivos.</translation>
</message>
<message>
<source>There is no band '{}'. Choose from {}, or from the roles {}.</source>
<translation>Não existe a banda '{}'. Escolha entre {}, ou entre as funções {}.</translation>
</message>
<message>
<source>it is cut short, or is not the metadata of a Sentinel-2 product</source>
<translation>está truncado ou não são os metadados de um produto Sentinel-2</translation>
</message>
<message>
<source>Stacked: {}. {} bands: {}.</source>
<translation>Empilhado: {}. {} bandas: {}.</translation>
</message>
<message>
<source>the scene</source>
<translation>a cena</translation>
</message>
<message>
<source>Haze subtracted: {}.</source>
<translation>Névoa subtraída: {}.</translation>
</message>
<message>
<source>Give a product, a folder or band files to stack.</source>
<translation>Informe um produto, uma pasta ou arquivos de bandas para empilhar.</translation>
</message>
<message>
<source>There are only quality, thermal or panchromatic bands. Name those to stack.</source>
<translation>Só há bandas de qualidade, termais ou pancromáticas. Informe os nomes das que deseja empilhar.</translation>
</message>
<message>
<source>Scene of {}: {}.</source>
<translation>Cena de {}: {}.</translation>
</message>
<message>
<source>Clouds, shadows and fill are masked by {}.</source>
<translation>As nuvens, as sombras e o preenchimento são mascarados com {}.</translation>
</message>
<message>
<source>A pixel size of {:g} does not suit imagery of {}. Give it in the units of the imagery's CRS.</source>
<translation>Um tamanho de pixel de {:g} não serve para imagens de {}. Informe-o nas unidades do SRC das imagens.</translation>
</message>
<message>
<source>'{}' has no polygons to clip to.</source>
<translation>'{}' não tem polígonos para o recorte.</translation>
</message>
<message>
<source>The scene of {}</source>
<translation>A cena de {}</translation>
</message>
<message>
<source>The scene</source>
<translation>A cena</translation>
</message>
<message>
<source>{} has no cloud mask, so any clouds stay.</source>
<translation>{} não tem máscara de nuvens; por isso, as nuvens que houver permanecem.</translation>
</message>
<message>
<source>Scene: {}.</source>
<translation>Cena: {}.</translation>
</message>
<message>
<source>No haze is subtracted: the scene is already corrected.</source>
<translation>A névoa não é subtraída: a cena já está corrigida.</translation>
</message>
<message>
<source>not calibrated</source>
<translation>não calibrada</translation>
</message>
<message>
<source>Subtracting haze needs a Level 1 product with its metadata.</source>
<translation>Para subtrair a névoa é preciso um produto de nível 1 com seus metadados.</translation>
</message>
<message>
<source>The class table</source>
<translation>A tabela de classes</translation>
</message>
<message>
<source>Each row of the class table needs a 'from' and a 'to', but one has: {}.</source>
<translation>Cada linha da tabela de classes precisa de um 'from' e de um 'to', mas uma tem: {}.</translation>
</message>
<message>
<source>The class table does not say which class becomes '{}'.</source>
<translation>A tabela de classes não diz qual classe passa a ser '{}'.</translation>
</message>
<message>
<source>The class table does not say what '{}' becomes. Give a name or a code, or write nodata to leave the class out.</source>
<translation>A tabela de classes não diz o que '{}' passa a ser. Informe um nome ou um código, ou escreva nodata para deixar a classe de fora.</translation>
</message>
<message>
<source>'{}' cannot be a class code. Codes are whole numbers up to {:,}.</source>
<translation>'{}' não pode ser um código de classe. Os códigos são números inteiros até {:,}.</translation>
</message>
<message>
<source>The class table contradicts itself: '{}' becomes both '{}' (row '{}') and '{}' (row '{}').</source>
<translation>A tabela de classes se contradiz: '{}' passa a ser tanto '{}' (linha '{}') quanto '{}' (linha '{}').</translation>
</message>
<message>
<source>The class table lists '{}', but '{}' has no such class. Its classes are: {}.</source>
<translation>A tabela de classes lista '{}', mas '{}' não tem essa classe. Suas classes são: {}.</translation>
</message>
<message>
<source>Classes of the table that do not occur here: {}.</source>
<translation>Classes da tabela que não ocorrem aqui: {}.</translation>
</message>
<message>
<source>'{}' has no pixels to use: they are nodata or masked.</source>
<translation>'{}' não tem pixels utilizáveis: estão sem dados ou mascarados.</translation>
</message>
<message>
<source>Choose its sensor, or name the bands, such as 'red' and 'nir', or give them wavelengths.</source>
<translation>Escolha o sensor, ou dê nomes às bandas, como 'red' e 'nir', ou atribua a elas comprimentos de onda.</translation>
</message>
<message>
<source>quality</source>
<translation>qualidade</translation>
</message>
<message>
<source>ultra-blue</source>
<translation>ultra-azul</translation>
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
<translation>amarelo</translation>
</message>
<message>
<source>red edge</source>
<translation>borda do vermelho</translation>
</message>
<message>
<source>near infrared</source>
<translation>infravermelho próximo</translation>
</message>
<message>
<source>red</source>
<translation>vermelho</translation>
</message>
<message>
<source>water vapour</source>
<translation>vapor d'água</translation>
</message>
<message>
<source>cirrus</source>
<translation>cirros</translation>
</message>
<message>
<source>short-wave infrared 1</source>
<translation>infravermelho de ondas curtas 1</translation>
</message>
<message>
<source>short-wave infrared 2</source>
<translation>infravermelho de ondas curtas 2</translation>
</message>
<message>
<source>thermal</source>
<translation>termal</translation>
</message>
<message>
<source>panchromatic</source>
<translation>pancromático</translation>
</message>
<message>
<source>Name the bands, such as 'red' and 'nir', or give them wavelengths.</source>
<translation>Dê nomes às bandas, como 'red' e 'nir', ou atribua a elas comprimentos de onda.</translation>
</message>
<message>
<source>'{}' has no band known to be {}.</source>
<translation>'{}' não tem nenhuma banda identificada como {}.</translation>
</message>
<message>
<source>There is no sensor '{}'. Choose from {}.</source>
<translation>Não existe o sensor '{}'. Escolha entre {}.</translation>
</message>
<message>
<source>Its {} bands are not a usual stack of {}.</source>
<translation>Suas {} bandas não são um empilhamento usual de {}.</translation>
</message>
<message>
<source>{} dates from {} to {}, each with {}</source>
<translation>{} datas de {} a {}, cada uma com {}</translation>
</message>
<message>
<source>'{}' is dated both {} and {}, by its name and by what it holds. Rename it, or give the right dates under Dates.</source>
<translation>'{}' tem duas datas, {} e {}, pelo nome e pelo conteúdo. Renomeie-o, ou informe as datas corretas em Datas.</translation>
</message>
<message>
<source>There are {} dates for {} bands in {} rasters. Give one for each raster, each band or each equal run of bands.</source>
<translation>Há {} datas para {} bandas em {} rasters. Informe uma para cada raster, cada banda ou cada sequência de bandas de mesmo tamanho.</translation>
</message>
<message>
<source>'{}' has {} bands, but '{}' has {}. Every date of a series needs the same bands.</source>
<translation>'{}' tem {} bandas, mas '{}' tem {}. Todas as datas de uma série precisam das mesmas bandas.</translation>
</message>
<message>
<source>'{}' has {} bands of {}, but {} of another date. Every date of a series needs the same bands.</source>
<translation>'{}' tem {} bandas de {}, mas {} de outra data. Todas as datas de uma série precisam das mesmas bandas.</translation>
</message>
<message>
<source>'{}' is dated {}, but Dates gives it {}. Give the dates in the order of the bands, or leave them out.</source>
<translation>'{}' tem a data {}, mas Datas lhe atribui {}. Informe as datas na ordem das bandas, ou omita-as.</translation>
</message>
<message>
<source>The map's record of its training is damaged: {}.</source>
<translation>O registro do treinamento guardado no mapa está danificado: {}.</translation>
</message>
<message>
<source>Imagery: {}. {} bands: {}.</source>
<translation>Imagens: {}. {} bandas: {}.</translation>
</message>
<message>
<source>averaging</source>
<translation>média</translation>
</message>
<message>
<source>nearest neighbour</source>
<translation>vizinho mais próximo</translation>
</message>
<message>
<source>'{}' ({}) is put on the main raster's grid by {}.</source>
<translation>'{}' ({}) é posto na grade do raster principal por {}.</translation>
</message>
<message>
<source>No imagery was given.</source>
<translation>Nenhuma imagem foi informada.</translation>
</message>
<message>
<source>The imagery has {:,} bands; the limit is {:,}.</source>
<translation>As imagens têm {:,} bandas; o limite é {:,}.</translation>
</message>
<message>
<source>'{}' ({}) cannot be aligned with the other raster ({}): without georeferencing, both must be of the same size.</source>
<translation>'{}' ({}) não pode ser alinhado com o outro raster ({}): sem georreferenciamento, os dois devem ter o mesmo tamanho.</translation>
</message>
<message>
<source>'{}' does not overlap the main raster. If they are neighbouring tiles, use each alone or mosaic them first. Otherwise check its CRS.</source>
<translation>'{}' não se sobrepõe ao raster principal. Se forem cenas vizinhas, use cada uma separadamente ou faça antes um mosaico. Caso contrário, verifique seu SRC.</translation>
</message>
<message>
<source>'{}' is finer than the map will be. Give it first to use its grid.</source>
<translation>'{}' tem resolução mais fina do que a que o mapa terá. Informe-o primeiro para usar a grade dele.</translation>
</message>
<message>
<source>'{}' and '{}' seem to be neighbouring tiles: {:.0%} of the area is in both, and the rest does not overlap. Mosaic them with Composite. To use them as dates, clip them to their overlap in Stack bands.</source>
<translation>'{}' e '{}' parecem cenas vizinhas: {:.0%} da área está em ambas, e o restante não se sobrepõe. Faça o mosaico delas com Composição temporal. Para usá-las como datas, recorte-as pela sobreposição em Empilhar bandas.</translation>
</message>
<message>
<source>It is subtracted; give a reflectance offset of 0 to keep it.</source>
<translation>Ele é subtraído; informe um deslocamento da reflectância de 0 para mantê-lo.</translation>
</message>
<message>
<source>It keeps indices too close to 0; give a reflectance offset of -0.1 to remove it.</source>
<translation>Ele deixa os índices perto demais de 0; informe um deslocamento da reflectância de -0.1 para removê-lo.</translation>
</message>
<message>
<source>The bands seem to carry the offset that Sentinel-2's have since 2022. {}</source>
<translation>As bandas parecem ter o deslocamento que as do Sentinel-2 têm desde 2022. {}</translation>
</message>
<message>
<source>'{}' has values up to about {:.2g}, but '{}' up to {:.0f}. Bring them to one scale first.</source>
<translation>'{}' tem valores de até cerca de {:.2g}, mas '{}' de até {:.0f}. Coloque-os primeiro na mesma escala.</translation>
</message>
<message>
<source>The scale of '{}' is unknown. Give it as well as the offset; Sentinel-2's is 0.0001.</source>
<translation>A escala de '{}' é desconhecida. Informe-a além do deslocamento; a do Sentinel-2 é 0.0001.</translation>
</message>
<message>
<source>Cannot read a geometry</source>
<translation>Não é possível ler uma geometria</translation>
</message>
<message>
<source>Cannot read the workbook '{}'</source>
<translation>Não é possível ler a pasta de trabalho '{}'</translation>
</message>
<message>
<source>Cannot read the features of '{}'</source>
<translation>Não é possível ler as feições de '{}'</translation>
</message>
<message>
<source>'{}' is empty.</source>
<translation>'{}' está vazio.</translation>
</message>
<message>
<source>'{}' has the layers {}. Pick one as '{}|layername=NAME'.</source>
<translation>'{}' tem as camadas {}. Escolha uma assim: '{}|layername=NOME'.</translation>
</message>
<message>
<source>'{}' has no field '{}'. Its fields are: {}.</source>
<translation>'{}' não tem o campo '{}'. Seus campos são: {}.</translation>
</message>
<message>
<source>'{}' needs a class field to be chosen. Its fields are: {}.</source>
<translation>É preciso escolher um campo de classe para '{}'. Seus campos são: {}.</translation>
</message>
<message>
<source>Cannot place the features of '{}' on the raster</source>
<translation>Não é possível posicionar as feições de '{}' sobre o raster</translation>
</message>
<message>
<source>'{}' has no geometries: it needs columns named x and y, or longitude and latitude. It has {}. Choose others as the X and Y fields.</source>
<translation>'{}' não tem geometrias: precisa de colunas chamadas x e y, ou longitude e latitude. Tem {}. Escolha outras como campos X e Y.</translation>
</message>
<message>
<source>'{}' has several pairs of coordinates: {}. Choose one as the X and Y fields.</source>
<translation>'{}' tem vários pares de coordenadas: {}. Escolha um como campos X e Y.</translation>
</message>
<message>
<source>Cannot read the CRS '{}'</source>
<translation>Não é possível ler o SRC '{}'</translation>
</message>
<message>
<source>'{}' has no column '{}'. It has {}.</source>
<translation>'{}' não tem a coluna '{}'. Tem {}.</translation>
</message>
<message>
<source>is not a coordinate</source>
<translation>não é uma coordenada</translation>
</message>
<message>
<source>is not a geometry</source>
<translation>não é uma geometria</translation>
</message>
<message>
<source>Cannot save the classes with '{}'</source>
<translation>Não é possível salvar as classes com '{}'</translation>
</message>
<message>
<source>The class scheme in '{}' is damaged ({}).</source>
<translation>O esquema de classes de '{}' está danificado ({}).</translation>
</message>
<message>
<source>'{}' cannot be stacked on a rotated or flipped grid. Warp the first raster to north-up.</source>
<translation>'{}' não pode ser empilhado em uma grade rotacionada ou invertida. Reprojete o primeiro raster com o norte para cima.</translation>
</message>
<message>
<source>Cannot put '{}' on the grid</source>
<translation>Não é possível levar '{}' à grade</translation>
</message>
<message>
<source>Cannot stack the bands</source>
<translation>Não é possível empilhar as bandas</translation>
</message>
<message>
<source>Cannot write '{}'</source>
<translation>Não é possível gravar '{}'</translation>
</message>
<message>
<source>Cannot write '{}': the disk is full.</source>
<translation>Não é possível gravar '{}': o disco está cheio.</translation>
</message>
<message>
<source>the file was cut short.</source>
<translation>o arquivo ficou truncado.</translation>
</message>
<message>
<source>'{}' has no polygons to use as zones.</source>
<translation>'{}' não tem polígonos para usar como zonas.</translation>
</message>
<message>
<source>No zone of '{}' lies on the map. They are all off it or on nodata.</source>
<translation>Nenhuma zona de '{}' fica sobre o mapa. Todas estão fora dele ou em áreas sem dados.</translation>
</message>
<message>
<source>Zones left out, off the map or on nodata: {}.</source>
<translation>Zonas omitidas, fora do mapa ou sobre pixels sem dados: {}.</translation>
</message>
<message>
<source>A layer of reference units needs reference features, not a raster.</source>
<translation>Uma camada de unidades de referência precisa de feições de referência, não de um raster.</translation>
</message>
<message>
<source>Classes that can hardly be told apart: {}. Merge them, or add bands from another date.</source>
<translation>Classes que mal se distinguem: {}. Una-as ou acrescente bandas de outra data.</translation>
</message>
<message>
<source>Thin classes: {}. Add samples in other places.</source>
<translation>Classes com poucas amostras: {}. Acrescente amostras em outros locais.</translation>
</message>
<message>
<source>Classes with two kinds of spectrum: {}. If their labels are right, split them, or use a random forest or nearest neighbours.</source>
<translation>Classes com dois tipos de espectro: {}. Se os rótulos estiverem certos, divida-as, ou use uma floresta aleatória ou vizinhos mais próximos.</translation>
</message>
<message>
<source>Classes with under a tenth of the largest one's pixels: {}. Methods that vote or learn from pixel counts will map too little of them.</source>
<translation>Classes com menos de um décimo dos pixels da maior: {}. Métodos que votam ou aprendem com a contagem de pixels vão subestimá-las no mapa.</translation>
</message>
<message>
<source>Doubtful labels, by feature id: {}. Check them on the image.</source>
<translation>Rótulos duvidosos, por id da feição: {}. Verifique-os na imagem.</translation>
</message>
<message>
<source>Doubtful labels, by patch id: {}. Check them on the image.</source>
<translation>Rótulos duvidosos, por id da mancha: {}. Verifique-os na imagem.</translation>
</message>
<message>
<source>Value</source>
<translation>Valor</translation>
</message>
<message>
<source>{} and {}</source>
<translation>{} e {}</translation>
</message>
<message>
<source>Standard deviations from the mean of all classes</source>
<translation>Desvios-padrão em relação à média de todas as classes</translation>
</message>
<message>
<source>Cannot draw the map</source>
<translation>Não é possível desenhar o mapa</translation>
</message>
<message>
<source>Method</source>
<translation>Método</translation>
</message>
<message>
<source>Settings</source>
<translation>Configurações</translation>
</message>
<message>
<source>Spectracover version</source>
<translation>Versão do Spectracover</translation>
</message>
<message>
<source>Training imagery</source>
<translation>Imagens de treinamento</translation>
</message>
<message>
<source>Training samples</source>
<translation>Amostras de treinamento</translation>
</message>
<message>
<source>Training pixels</source>
<translation>Pixels de treinamento</translation>
</message>
<message>
<source>Training pixels on nodata</source>
<translation>Pixels de treinamento sem dados</translation>
</message>
<message>
<source>Pixel size in training</source>
<translation>Tamanho do pixel no treinamento</translation>
</message>
<message>
<source>Radii of spatial context</source>
<translation>Raios do contexto espacial</translation>
</message>
<message>
<source>Accuracy on held-out samples</source>
<translation>Acurácia em amostras reservadas</translation>
</message>
<message>
<source>Automatic choice</source>
<translation>Escolha automática</translation>
</message>
<message>
<source>Water index</source>
<translation>Índice de água</translation>
</message>
<message>
<source>The class probabilities were smoothed within {} pixels, up to edges.</source>
<translation>As probabilidades das classes foram suavizadas em um raio de {} pixels, sem cruzar bordas.</translation>
</message>
<message>
<source>The map was corrected by hand with the layer '{}' (areas: {}; pixels changed: {}).</source>
<translation>O mapa foi corrigido manualmente com a camada '{}' (áreas: {}; pixels alterados: {}).</translation>
</message>
<message>
<source>yes</source>
<translation>sim</translation>
</message>
<message>
<source>no</source>
<translation>não</translation>
</message>
<message>
<source>none</source>
<translation>nenhum</translation>
</message>
<message>
<source>The map was made from the imagery {} by the method '{}'.</source>
<translation>O mapa foi feito a partir das imagens {} pelo método '{}'.</translation>
</message>
<message>
<source>Its settings were: {}.</source>
<translation>As configurações foram: {}.</translation>
</message>
<message>
<source>It was trained on {:,} pixels.</source>
<translation>O treinamento usou {:,} pixels.</translation>
</message>
<message>
<source>Data credits: {}.</source>
<translation>Créditos dos dados: {}.</translation>
</message>
<message>
<source>{} became {}</source>
<translation>{} para {}</translation>
</message>
<message>
<source>Classes were recoded: {}.</source>
<translation>As classes foram recodificadas: {}.</translation>
</message>
<message>
<source>The map was smoothed by a majority filter of {0} × {0} pixels.</source>
<translation>O mapa foi suavizado por um filtro de maioria de {0} × {0} pixels.</translation>
</message>
<message>
<source>Patches of fewer than {:,} pixels joined their largest neighbour.</source>
<translation>As manchas com menos de {:,} pixels se juntaram à sua maior vizinha.</translation>
</message>
<message>
<source>The map was made by the method '{}'.</source>
<translation>O mapa foi feito pelo método '{}'.</translation>
</message>
<message>
<source>The map was smoothed within {} pixels by a filter that stops at edges.</source>
<translation>O mapa foi suavizado em um raio de {} pixels por um filtro que preserva as bordas.</translation>
</message>
<message>
<source>Accuracy on {} is not measured, and may be far lower than any figure here. To measure it, map that scene and assess the map against reference data of its own.</source>
<translation>A acurácia em {} não foi medida, e pode ser muito menor que qualquer valor daqui. Para medi-la, mapeie essa cena e avalie o mapa com dados de referência dela.</translation>
</message>
<message>
<source>On the training scene, the bands score {:.1%}; simulated changes cost {:.1f} points.</source>
<translation>Na cena de treinamento, as bandas alcançam {:.1%}; as mudanças simuladas custam {:.1f} pontos.</translation>
</message>
<message>
<source>On the training scene, the robust features score {:.1%}; simulated changes cost {:.1f} points.</source>
<translation>Na cena de treinamento, os atributos robustos alcançam {:.1%}; as mudanças simuladas custam {:.1f} pontos.</translation>
</message>
<message>
<source>{} ({:.0f} points)</source>
<translation>{} ({:.0f} pontos)</translation>
</message>
<message>
<source>Features kept: {}.</source>
<translation>Atributos mantidos: {}.</translation>
</message>
<message>
<source>These classes lose recall on the training scene: {}. If they matter, force in the features that show them, or lower the cut.</source>
<translation>Estas classes perdem sensibilidade na cena de treinamento: {}. Se forem importantes, force a inclusão dos atributos que as distinguem ou reduza o corte.</translation>
</message>
<message>
<source>Even when perturbed, the plain bands did better than these features.</source>
<translation>Mesmo perturbadas, as bandas originais se saíram melhor que estes atributos.</translation>
</message>
<message>
<source>another scene</source>
<translation>outra cena</translation>
</message>
<message>
<source>Class areas of {}</source>
<translation>Áreas por classe de {}</translation>
</message>
<message>
<source>pixels</source>
<translation>pixels</translation>
</message>
<message>
<source>The map covers &lt;b&gt;{} {}&lt;/b&gt;.</source>
<translation>O mapa cobre &lt;b&gt;{} {}&lt;/b&gt;.</translation>
</message>
<message>
<source>These are mapped areas, measured on the ellipsoid.</source>
<translation>Estas são áreas mapeadas, medidas no elipsoide.</translation>
</message>
<message>
<source>These are mapped areas.</source>
<translation>Estas são áreas mapeadas.</translation>
</message>
<message>
<source>They include the map's errors; the accuracy assessment adjusts for those and gives intervals.</source>
<translation>Elas incluem os erros do mapa; a avaliação da acurácia os corrige e fornece intervalos.</translation>
</message>
<message>
<source>Class</source>
<translation>Classe</translation>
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
<translation>As primeiras {} de {} zonas. A tabela de áreas contém todas.</translation>
</message>
<message>
<source>Zone</source>
<translation>Zona</translation>
</message>
<message>
<source>Mapped ({})</source>
<translation>Mapeado ({})</translation>
</message>
<message>
<source>Share of each class</source>
<translation>Proporção de cada classe</translation>
</message>
<message>
<source>Grid</source>
<translation>Grade</translation>
</message>
<message>
<source>Accuracy of {}</source>
<translation>Acurácia de {}</translation>
</message>
<message>
<source>Points</source>
<translation>Pontos</translation>
</message>
<message>
<source>{}% interval {}%</source>
<translation>intervalo de {}%: {}%</translation>
</message>
<message>
<source>no interval can be estimated</source>
<translation>não é possível estimar um intervalo</translation>
</message>
<message>
<source>An estimated &lt;b&gt;{}%&lt;/b&gt; of the map is right ({}), judged by {}.</source>
<translation>Estima-se que &lt;b&gt;{}%&lt;/b&gt; do mapa está correto ({}), com base em {}.</translation>
</message>
<message>
<source>The map agrees with &lt;b&gt;{}%&lt;/b&gt; of the reference ({}), judged by {}.</source>
<translation>O mapa concorda com &lt;b&gt;{}%&lt;/b&gt; da referência ({}), com base em {}.</translation>
</message>
<message>
<source>Labels that their interpreter marked as unsure were used as given: {}.</source>
<translation>Os rótulos que o intérprete marcou como duvidosos foram usados como estão: {}.</translation>
</message>
<message>
<source>None of the reference was used to train the map.</source>
<translation>Nenhuma parte da referência foi usada para treinar o mapa.</translation>
</message>
<message>
<source>The map's training pixels are not known here, so their overlap with the reference could not be checked.</source>
<translation>Os pixels de treinamento do mapa não são conhecidos aqui, então a sobreposição deles com a referência não pôde ser verificada.</translation>
</message>
<message>
<source>standard error {}</source>
<translation>erro padrão {}</translation>
</message>
<message>
<source>if its pixels were shuffled</source>
<translation>se os seus pixels fossem embaralhados</translation>
</message>
<message>
<source>the first figure less the second</source>
<translation>o primeiro valor menos o segundo</translation>
</message>
<message>
<source>1 is perfect, 0 is chance&lt;br&gt;variance {}, Z score {}</source>
<translation>1 é perfeito, 0 é o acaso&lt;br&gt;variância {}, escore Z {}</translation>
</message>
<message>
<source>1 is perfect, 0 is chance</source>
<translation>1 é perfeito, 0 é o acaso</translation>
</message>
<message>
<source>Matthews correlation (MCC)</source>
<translation>Correlação de Matthews (MCC)</translation>
</message>
<message>
<source>Quantity disagreement</source>
<translation>Discordância de quantidade</translation>
</message>
<message>
<source>wrong amounts of classes</source>
<translation>quantidades erradas das classes</translation>
</message>
<message>
<source>Exchange</source>
<translation>Troca</translation>
</message>
<message>
<source>two classes swap places</source>
<translation>duas classes trocam de lugar</translation>
</message>
<message>
<source>Shift</source>
<translation>Deslocamento</translation>
</message>
<message>
<source>other misplacement</source>
<translation>outros erros de localização</translation>
</message>
<message>
<source>Area under ROC curve (AUC)</source>
<translation>Área sob a curva ROC (AUC)</translation>
</message>
<message>
<source>1 is best, 0.5 is chance</source>
<translation>1 é o melhor, 0.5 é o acaso</translation>
</message>
<message>
<source>Error of the probabilities (Brier)</source>
<translation>Erro das probabilidades (Brier)</translation>
</message>
<message>
<source>0 is best, 2 is worst</source>
<translation>0 é o melhor, 2 o pior</translation>
</message>
<message>
<source>Accuracy of each class</source>
<translation>Acurácia de cada classe</translation>
</message>
<message>
<source>User's accuracy is how much of what the map calls a class really is that class. Producer's accuracy is how much of the real class the map found. F1 joins the two into one score. Figures are percentages with their intervals, and the charts run from 0 to 100. A dash means that a figure cannot be estimated.</source>
<translation>A acurácia do usuário é quanto do que o mapa chama de uma classe é de fato dessa classe. A acurácia do produtor é quanto da classe real o mapa encontrou. O F1 reúne as duas em um só valor. Os valores são porcentagens com os seus intervalos, e os gráficos vão de 0 a 100. Um traço indica que o valor não pode ser estimado.</translation>
</message>
<message>
<source>Fewer than {} points are too few for firm figures: {}.</source>
<translation>Menos de {} pontos não bastam para valores confiáveis: {}.</translation>
</message>
<message>
<source>User's accuracy</source>
<translation>Acurácia do usuário</translation>
</message>
<message>
<source>Producer's accuracy</source>
<translation>Acurácia do produtor</translation>
</message>
<message>
<source>Rows are the map and columns the reference.</source>
<translation>As linhas são o mapa e as colunas, a referência.</translation>
</message>
<message>
<source>The accuracies come from the area-weighted matrix.</source>
<translation>As acurácias vêm da matriz ponderada pela área.</translation>
</message>
<message>
<source>Weighted by area, in percent</source>
<translation>Ponderada pela área, em porcentagem</translation>
</message>
<message>
<source>In percent</source>
<translation>Em porcentagem</translation>
</message>
<message>
<source>Worst confusions</source>
<translation>Piores confusões</translation>
</message>
<message>
<source>Mapped as</source>
<translation>Mapeado como</translation>
</message>
<message>
<source>But really</source>
<translation>Mas na verdade</translation>
</message>
<message>
<source>% of the map</source>
<translation>% do mapa</translation>
</message>
<message>
<source>% of the reference</source>
<translation>% da referência</translation>
</message>
<message>
<source>% of all error</source>
<translation>% de todo o erro</translation>
</message>
<message>
<source>Areas</source>
<translation>Áreas</translation>
</message>
<message>
<source>Mapped areas are biased by the map's errors, so report the adjusted ones with their intervals. In the chart, the orange tick is the mapped area.</source>
<translation>As áreas mapeadas são enviesadas pelos erros do mapa, por isso informe as ajustadas, com os seus intervalos. No gráfico, a marca laranja é a área mapeada.</translation>
</message>
<message>
<source>These are pixel counts, which are biased by the map's errors. Adjusting them takes a random sample of the whole map, whose design is known.</source>
<translation>São contagens de pixels, com viés devido aos erros do mapa. Para ajustá-las é necessária uma amostra aleatória de todo o mapa, de delineamento conhecido.</translation>
</message>
<message>
<source>Hectares are true ground areas.</source>
<translation>Os hectares são áreas reais no terreno.</translation>
</message>
<message>
<source>The map has no coordinate system, so there are no hectares.</source>
<translation>O mapa não tem sistema de coordenadas, por isso não há hectares.</translation>
</message>
<message>
<source>Mapped pixels</source>
<translation>Pixels mapeados</translation>
</message>
<message>
<source>Mapped ha</source>
<translation>ha mapeados</translation>
</message>
<message>
<source>Mapped %</source>
<translation>% mapeada</translation>
</message>
<message>
<source>Adjusted ha</source>
<translation>ha ajustados</translation>
</message>
<message>
<source>Standard error</source>
<translation>Erro padrão</translation>
</message>
<message>
<source>Adjusted %</source>
<translation>% ajustada</translation>
</message>
<message>
<source>Conventional intervals</source>
<translation>Intervalos convencionais</translation>
</message>
<message>
<source>Many papers give the estimate ± {} standard errors. That takes any error which the sample missed to be impossible, so it is too narrow for rare classes and small samples; the intervals of this report allow for such errors. A dash means that the sample shows no variation to go by.</source>
<translation>Muitos artigos dão a estimativa ± {} erros padrão. Isso trata como impossível qualquer erro que a amostra não tenha captado, e por isso o intervalo é estreito demais para classes raras e amostras pequenas; os intervalos deste relatório admitem esses erros. Um traço indica que a amostra não mostra variação em que se basear.</translation>
</message>
<message>
<source>This report</source>
<translation>Este relatório</translation>
</message>
<message>
<source>Conventional</source>
<translation>Convencional</translation>
</message>
<message>
<source>Further figures for each class</source>
<translation>Outros valores de cada classe</translation>
</message>
<message>
<source>Each class against all the rest. Overlap (IoU) is the ground where map and reference both have the class, as a share of that where either has it. Agreement is how often they agree on whether it is there.</source>
<translation>Cada classe contra todas as demais. A sobreposição (IoU) é o terreno em que tanto o mapa quanto a referência têm a classe, como proporção daquele em que ao menos um deles a tem. A concordância é a frequência com que concordam sobre a presença dela.</translation>
</message>
<message>
<source>All but MCC are percentages.</source>
<translation>Exceto o MCC, são porcentagens.</translation>
</message>
<message>
<source>Overlap (IoU)</source>
<translation>Sobreposição (IoU)</translation>
</message>
<message>
<source>By chance</source>
<translation>Ao acaso</translation>
</message>
<message>
<source>Quantity</source>
<translation>Quantidade</translation>
</message>
<message>
<source>Reliability of the probabilities</source>
<translation>Confiabilidade das probabilidades</translation>
</message>
<message>
<source>Honest probabilities lie on the diagonal; below it, the classifier is too sure of itself. Larger dots stand for more of the map. On average, confidence and accuracy are {} percentage points apart.</source>
<translation>Probabilidades bem calibradas ficam na diagonal; abaixo dela, o classificador é confiante demais. Pontos maiores representam uma parte maior do mapa. Em média, a confiança e a acurácia diferem em {} pontos percentuais.</translation>
</message>
<message>
<source>Reliability chart</source>
<translation>Gráfico de confiabilidade</translation>
</message>
<message>
<source>{} in the reference</source>
<translation>{} na referência</translation>
</message>
<message>
<source>Probability of the likeliest class (%)</source>
<translation>Probabilidade da classe mais provável (%)</translation>
</message>
<message>
<source>How often it is right (%)</source>
<translation>Frequência de acerto (%)</translation>
</message>
<message>
<source>Methods, to adapt for your own text</source>
<translation>Métodos, para adaptar ao seu texto</translation>
</message>
<message>
<source>The map was assessed against {} with Spectracover {}.</source>
<translation>O mapa foi avaliado com base em {} com o Spectracover {}.</translation>
</message>
<message>
<source>Accuracies and class areas and their standard errors were computed with the ratio estimator of Stehman (2014).</source>
<translation>As acurácias, as áreas das classes e seus erros padrão foram calculados com o estimador de razão de Stehman (2014).</translation>
</message>
<message>
<source>Accuracies and their standard errors were computed with the ratio estimator of Stehman (2014).</source>
<translation>As acurácias e seus erros padrão foram calculados com o estimador de razão de Stehman (2014).</translation>
</message>
<message>
<source>Figures for zones are domain estimates from the same sample.</source>
<translation>Os valores por zona são estimativas de domínio a partir da mesma amostra.</translation>
</message>
<message>
<source>The {}% intervals are score intervals, which extend Wilson's interval to strata.</source>
<translation>Os intervalos de {}% são intervalos de escore, que estendem o intervalo de Wilson a estratos.</translation>
</message>
<message>
<source>The {}% intervals are Wilson intervals at the effective sample size of the clusters.</source>
<translation>Os intervalos de {}% são intervalos de Wilson com o tamanho amostral efetivo dos conglomerados.</translation>
</message>
<message>
<source>Overall accuracy was {}, which is {} percentage points above that of a random map with the same class totals (extended to several classes from Batista et al. 2016).</source>
<translation>A acurácia global foi de {}, ou seja, {} pontos percentuais acima da de um mapa aleatório com os mesmos totais por classe (estendido a várias classes a partir de Batista et al. 2016).</translation>
</message>
<message>
<source>Disagreement was split into quantity, exchange and shift (Pontius and Santacruz 2014).</source>
<translation>A discordância foi decomposta em quantidade, troca e deslocamento (Pontius e Santacruz 2014).</translation>
</message>
<message>
<source>Land-cover change, {}</source>
<translation>Mudança de cobertura da terra, {}</translation>
</message>
<message>
<source>&lt;b&gt;{} {}&lt;/b&gt; changed class, which is &lt;b&gt;{}%&lt;/b&gt; of the {} {} that have a class on every date.</source>
<translation>&lt;b&gt;{} {}&lt;/b&gt; mudaram de classe, ou seja, &lt;b&gt;{}%&lt;/b&gt; dos {} {} que têm classe em todas as datas.</translation>
</message>
<message>
<source>From &lt;b&gt;{}&lt;/b&gt; to &lt;b&gt;{}&lt;/b&gt;.</source>
<translation>De &lt;b&gt;{}&lt;/b&gt; para &lt;b&gt;{}&lt;/b&gt;.</translation>
</message>
<message>
<source>The maps' dates are not known, so this is the order in which they were given.</source>
<translation>As datas dos mapas não são conhecidas, então esta é a ordem em que foram informados.</translation>
</message>
<message>
<source>These are mapped areas. An error in either map shows as change, so real change is often much smaller. For areas adjusted for error, run the sampling design and the accuracy assessment on the change map.</source>
<translation>Estas são áreas mapeadas. Um erro em qualquer dos mapas aparece como mudança, por isso a mudança real costuma ser bem menor. Para obter áreas ajustadas pelo erro, execute o delineamento amostral e a avaliação da acurácia no mapa de mudanças.</translation>
</message>
<message>
<source>Pale colours are unchanged, and strong ones have changed.</source>
<translation>As cores pálidas não mudaram, e as fortes mudaram.</translation>
</message>
<message>
<source>The largest changes</source>
<translation>As maiores mudanças</translation>
</message>
<message>
<source>Change</source>
<translation>Mudança</translation>
</message>
<message>
<source>% of area</source>
<translation>% da área</translation>
</message>
<message>
<source>Area through time</source>
<translation>Área ao longo do tempo</translation>
</message>
<message>
<source>Area ({})</source>
<translation>Área ({})</translation>
</message>
<message>
<source>Flows between classes</source>
<translation>Fluxos entre classes</translation>
</message>
<message>
<source>Each band is as wide as the area that went from one class to another, and has its colour in the change map.</source>
<translation>Cada faixa tem largura proporcional à área que passou de uma classe para outra, e a mesma cor que no mapa de mudanças.</translation>
</message>
<message>
<source>{} to {}: {} {}</source>
<translation>{} para {}: {} {}</translation>
</message>
<message>
<source>Gain and loss ({})</source>
<translation>Ganhos e perdas ({})</translation>
</message>
<message>
<source>Gain</source>
<translation>Ganho</translation>
</message>
<message>
<source>Loss</source>
<translation>Perda</translation>
</message>
<message>
<source>Net change</source>
<translation>Mudança líquida</translation>
</message>
<message>
<source>Net change a year</source>
<translation>Mudança líquida por ano</translation>
</message>
<message>
<source>% a year</source>
<translation>% ao ano</translation>
</message>
<message>
<source>What became what ({})</source>
<translation>O que virou o quê ({})</translation>
</message>
<message>
<source>From {}</source>
<translation>De {}</translation>
</message>
<message>
<source>To {}</source>
<translation>Para {}</translation>
</message>
<message>
<source>The maps</source>
<translation>Os mapas</translation>
</message>
<message>
<source>Compared</source>
<translation>Comparado</translation>
</message>
<message>
<source>{} of the first map's {} pixels. Of the rest, {} are unclassified on some date, and the others are nodata.</source>
<translation>{} dos {} pixels do primeiro mapa. Do restante, {} não estão classificados em alguma data e os demais não têm dados.</translation>
</message>
<message>
<source>100 × ((end area / start area)&lt;sup&gt;1 / years&lt;/sup&gt; − 1)</source>
<translation>100 × ((área final / área inicial)&lt;sup&gt;1 / anos&lt;/sup&gt; − 1)</translation>
</message>
<message>
<source>{} by {}</source>
<translation>{} por {}</translation>
</message>
<message>
<source>What was chosen, and why</source>
<translation>O que foi escolhido e por quê</translation>
</message>
<message>
<source>The cross-validated accuracy is &lt;b&gt;{}%&lt;/b&gt; (95% interval {}), with a kappa of {} and a gain over chance of {}%.</source>
<translation>A acurácia na validação cruzada é de &lt;b&gt;{}%&lt;/b&gt; (intervalo de 95%: {}), com um kappa de {} e um ganho sobre o acaso de {}%.</translation>
</message>
<message>
<source>Over the whole scene the model is only {}% sure on average, so the map may be less accurate than that.</source>
<translation>Na cena inteira, o modelo tem em média só {}% de certeza, por isso o mapa pode ser menos acurado que isso.</translation>
</message>
<message>
<source>Each fold was judged by a choice made without it, so the choosing does not flatter the figure.</source>
<translation>Cada partição foi avaliada com uma escolha feita sem ela, de modo que a escolha não infla o valor.</translation>
</message>
<message>
<source>Position alone, with no imagery, scores {}% on the same folds.</source>
<translation>A posição sozinha, sem imagens, obtém {}% nas mesmas partições.</translation>
</message>
<message>
<source>User's %</source>
<translation>Do usuário %</translation>
</message>
<message>
<source>Producer's %</source>
<translation>Do produtor %</translation>
</message>
<message>
<source>not tested</source>
<translation>não testada</translation>
</message>
<message>
<source>Sampled in one place only, so its score is too high.</source>
<translation>Amostrada em um só lugar, por isso seu resultado é alto demais.</translation>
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
<translation>Acurácia %</translation>
</message>
<message>
<source>Share of the vote %</source>
<translation>Peso na votação %</translation>
</message>
<message>
<source>Training</source>
<translation>Treinamento</translation>
</message>
<message>
<source>Seed</source>
<translation>Semente</translation>
</message>
<message>
<source>Comparison of {} classifiers</source>
<translation>Comparação de {} classificadores</translation>
</message>
<message>
<source>Comparison of 1 classifier</source>
<translation>Comparação de 1 classificador</translation>
</message>
<message>
<source>&lt;b&gt;{}&lt;/b&gt; ranks first with &lt;b&gt;{}%&lt;/b&gt; (95% interval {}).</source>
<translation>&lt;b&gt;{}&lt;/b&gt; fica em primeiro lugar com &lt;b&gt;{}%&lt;/b&gt; (intervalo de 95%: {}).</translation>
</message>
<message>
<source>Its lead over {} of the others is not proven.</source>
<translation>Sua vantagem sobre {} dos demais não está comprovada.</translation>
</message>
<message>
<source>Its lead over each of the others is not proven.</source>
<translation>Sua vantagem não está comprovada sobre nenhum dos demais.</translation>
</message>
<message>
<source>Its lead is not proven over:</source>
<translation>Sua vantagem não está comprovada sobre:</translation>
</message>
<message>
<source>Its lead over every other is significant.</source>
<translation>Sua vantagem sobre todos os demais é significativa.</translation>
</message>
<message>
<source>A random split of the pixels would have claimed {}% for it. Position alone, with no imagery, scores {}% on that split and {}% on the spatial one.</source>
<translation>Uma divisão aleatória dos pixels teria lhe atribuído {}%. A posição sozinha, sem imagens, obtém {}% nessa divisão e {}% na espacial.</translation>
</message>
<message>
<source>The figures describe the labelled pixels, which are seldom a random sample of the map, and the top one gains a little from being picked as the top. Assess the final map on its own sample.</source>
<translation>Os valores descrevem os pixels rotulados, que raramente são uma amostra aleatória do mapa, e o mais alto se beneficia um pouco de ter sido escolhido por ser o mais alto. Avalie o mapa final com uma amostra própria.</translation>
</message>
<message>
<source>Gain over chance %</source>
<translation>Ganho sobre o acaso %</translation>
</message>
<message>
<source>Random split %</source>
<translation>Divisão aleatória %</translation>
</message>
<message>
<source>Whole scene</source>
<translation>Cena inteira</translation>
</message>
<message>
<source>The orange tick is what the random split claims.</source>
<translation>A marca laranja é o que a divisão aleatória indica.</translation>
</message>
<message>
<source>To map with context, give that classifier the context radii 3; 14.</source>
<translation>Para mapear com contexto, dê a esse classificador os raios de contexto 3; 14.</translation>
</message>
<message>
<source>Position alone copies the class of the nearest training pixel. Training was timed on all the training pixels; the time for the whole scene is an estimate for this computer.</source>
<translation>A posição sozinha copia a classe do pixel de treinamento mais próximo. O treinamento foi cronometrado com todos os pixels de treinamento; o tempo para a cena inteira é uma estimativa para este computador.</translation>
</message>
<message>
<source>On the independent reference</source>
<translation>Na referência independente</translation>
</message>
<message>
<source>Each method was trained on all the training pixels and tested on {} pixels of {}. Every pixel counts alike; for figures weighted by area, assess the map. The orange tick is the cross-validation's figure.</source>
<translation>Cada método foi treinado com todos os pixels de treinamento e testado em {} pixels de {}. Todos os pixels contam igualmente; para valores ponderados por área, avalie o mapa. A marca laranja é o valor da validação cruzada.</translation>
</message>
<message>
<source>Which differences are real</source>
<translation>Quais diferenças são reais</translation>
</message>
<message>
<source>Each cell is the row's lead over the column, in percentage points. Green leads are significant at 5% after Holm's correction for {} pairs. Yellow ones would be significant if they were the only pair. The rest could well be chance, which more polygons or blocks would settle.</source>
<translation>Cada célula é a vantagem da linha sobre a coluna, em pontos percentuais. As verdes são significativas a 5% após a correção de Holm para {} pares. As amarelas o seriam se fossem o único par. As demais podem bem ser obra do acaso, o que mais polígonos ou blocos esclareceriam.</translation>
</message>
<message>
<source>over {}: {}, p {}</source>
<translation>sobre {}: {}, p {}</translation>
</message>
<message>
<source>F1 of each class, in percent</source>
<translation>F1 de cada classe, em porcentagem</translation>
</message>
<message>
<source>The classifiers were compared with their default settings in Spectracover {}.</source>
<translation>Os classificadores foram comparados com suas configurações padrão no Spectracover {}.</translation>
</message>
<message>
<source>Intervals treat each polygon or block as a cluster, with the ratio estimator of Stehman (2014). Differences were tested at the 5% level by a paired t test over the clusters, with Holm's correction.</source>
<translation>Os intervalos tratam cada polígono ou bloco como um conglomerado, com o estimador de razão de Stehman (2014). As diferenças foram testadas ao nível de 5% por um teste t pareado sobre os conglomerados, com a correção de Holm.</translation>
</message>
<message>
<source>Reference</source>
<translation>Referência</translation>
</message>
<message>
<source>Comparison of {} maps</source>
<translation>Comparação de {} mapas</translation>
</message>
<message>
<source>&lt;b&gt;{}&lt;/b&gt; ranks first with &lt;b&gt;{}%&lt;/b&gt;, judged by {}.</source>
<translation>&lt;b&gt;{}&lt;/b&gt; fica em primeiro com &lt;b&gt;{}%&lt;/b&gt;, com base em {}.</translation>
</message>
<message>
<source>Its lead over {} could be chance.</source>
<translation>Sua vantagem sobre {} pode ser obra do acaso.</translation>
</message>
<message>
<source>Its lead is significant.</source>
<translation>Sua vantagem é significativa.</translation>
</message>
<message>
<source>Only reference that lies on every map is used.</source>
<translation>Só é usada a referência que cai em todos os mapas.</translation>
</message>
<message>
<source>Kappa and the Matthews correlation (MCC) are 1 for a perfect map and 0 for one that is no better than chance.</source>
<translation>O kappa e a correlação de Matthews (MCC) são 1 para um mapa perfeito e 0 para um que não é melhor que o acaso.</translation>
</message>
<message>
<source>Overall accuracy %</source>
<translation>Acurácia global %</translation>
</message>
<message>
<source>Paired differences</source>
<translation>Diferenças pareadas</translation>
</message>
<message>
<source>Differences are in percentage points, and the orange tick is no difference. The maps are judged on the same reference, so a difference can be clear even where their own intervals overlap. P-values are corrected for the number of pairs; the intervals are not.</source>
<translation>As diferenças estão em pontos percentuais, e a marca laranja indica diferença nula. Os mapas são avaliados com a mesma referência, então uma diferença pode ser clara mesmo que seus intervalos se sobreponham. Os valores p são corrigidos pelo número de pares; os intervalos, não.</translation>
</message>
<message>
<source>The verdicts rest on McNemar's exact test.</source>
<translation>Os vereditos se baseiam no teste exato de McNemar.</translation>
</message>
<message>
<source>McNemar's test assumes independent points of equal weight, so the verdicts rest on the test under the design.</source>
<translation>O teste de McNemar supõe pontos independentes de mesmo peso, então os vereditos se baseiam no teste segundo o delineamento.</translation>
</message>
<message>
<source>McNemar's test assumes independent pixels, so the verdicts rest on a test over the clusters.</source>
<translation>O teste de McNemar supõe pixels independentes, então os vereditos se baseiam em um teste sobre os conglomerados.</translation>
</message>
<message>
<source>First</source>
<translation>Primeiro</translation>
</message>
<message>
<source>Second</source>
<translation>Segundo</translation>
</message>
<message>
<source>Difference</source>
<translation>Diferença</translation>
</message>
<message>
<source>Points right only in first / second</source>
<translation>Pontos corretos só no primeiro / segundo</translation>
</message>
<message>
<source>Pixels right only in first / second</source>
<translation>Pixels corretos só no primeiro / segundo</translation>
</message>
<message>
<source>p-value, McNemar's test</source>
<translation>Valor-p, teste de McNemar</translation>
</message>
<message>
<source>p-value, test under the design</source>
<translation>Valor-p, teste conforme o delineamento</translation>
</message>
<message>
<source>Verdict</source>
<translation>Veredito</translation>
</message>
<message>
<source>differ</source>
<translation>diferem</translation>
</message>
<message>
<source>unclear</source>
<translation>inconclusivo</translation>
</message>
<message>
<source>Net reclassification improvement</source>
<translation>Melhoria líquida de reclassificação</translation>
</message>
<message>
<source>How much more often the first map raises a class's probability where that class is true than where it is not, compared with the second map. It is the mean over the classes, from −2 to 2. The continuous form counts any move, however small, so a map that is merely surer of itself wins it. The category form counts only moves across 50%.</source>
<translation>Quanto mais vezes o primeiro mapa, em relação ao segundo, eleva a probabilidade de uma classe onde ela é a verdadeira do que onde não é. É a média das classes, de −2 a 2. A forma contínua conta qualquer mudança, por menor que seja, então vence um mapa que é apenas mais confiante. A forma por categorias conta só as mudanças que cruzam 50%.</translation>
</message>
<message>
<source>Category form</source>
<translation>Forma categórica</translation>
</message>
<message>
<source>Continuous form</source>
<translation>Forma contínua</translation>
</message>
<message>
<source>{} maps were compared on {} with Spectracover {}.</source>
<translation>Foram comparados {} mapas com base em {} com o Spectracover {}.</translation>
</message>
<message>
<source>Accuracies and their paired differences were computed with the ratio estimator of Stehman (2014).</source>
<translation>As acurácias e suas diferenças pareadas foram calculadas com o estimador de razão de Stehman (2014).</translation>
</message>
<message>
<source>Differences were tested at the 5% level by {}, with Holm's correction for multiple comparisons.</source>
<translation>As diferenças foram testadas ao nível de 5% com {}, aplicando a correção de Holm para comparações múltiplas.</translation>
</message>
<message>
<source>McNemar's exact test</source>
<translation>o teste exato de McNemar</translation>
</message>
<message>
<source>a paired t test under that design</source>
<translation>um teste t pareado segundo esse delineamento</translation>
</message>
<message>
<source>field “{}”</source>
<translation>campo “{}”</translation>
</message>
<message>
<source>Afterwards</source>
<translation>Depois</translation>
</message>
<message>
<source>On held-out pixels the model is {}% right. Each bar shows how many percentage points it loses when that input is shuffled.</source>
<translation>Nos pixels reservados, o modelo acerta {}%. Cada barra mostra quantos pontos percentuais ele perde quando essa entrada é embaralhada.</translation>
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
<translation>Pontos perdidos</translation>
</message>
<message>
<source>Similar inputs can stand in for each other, so a short bar does not prove that one is useless.</source>
<translation>Entradas parecidas podem substituir umas às outras, por isso uma barra curta não prova que uma delas é inútil.</translation>
</message>
<message>
<source>Training data: {}</source>
<translation>Dados de treinamento: {}</translation>
</message>
<message>
<source>{} patches</source>
<translation>{} manchas</translation>
</message>
<message>
<source>{} features</source>
<translation>{} feições</translation>
</message>
<message>
<source>{} classes</source>
<translation>{} classes</translation>
</message>
<message>
<source>1 class</source>
<translation>1 classe</translation>
</message>
<message>
<source>{} pixels in {}, of {}.</source>
<translation>{} pixels em {}, de {}.</translation>
</message>
<message>
<source>No faults were found.</source>
<translation>Nenhuma falha foi encontrada.</translation>
</message>
<message>
<source>Id</source>
<translation>Id</translation>
</message>
<message>
<source>Labelled</source>
<translation>Rotulado como</translation>
</message>
<message>
<source>Resembles</source>
<translation>Parece-se com</translation>
</message>
<message>
<source>Doubt, %</source>
<translation>Dúvida, %</translation>
</message>
<message>
<source>First principal axis</source>
<translation>Primeiro eixo principal</translation>
</message>
<message>
<source>Second principal axis</source>
<translation>Segundo eixo principal</translation>
</message>
<message>
<source>The mean of each patch, in its label's colour.</source>
<translation>A média de cada mancha, na cor do seu rótulo.</translation>
</message>
<message>
<source>The mean of each feature, in its label's colour.</source>
<translation>A média de cada feição, na cor do seu rótulo.</translation>
</message>
<message>
<source>Flagged ones are ringed.</source>
<translation>Os pontos sinalizados têm um anel.</translation>
</message>
<message>
<source>Doubt is the probability that the label is wrong, judged from the spectra of the other patches.</source>
<translation>A dúvida é a probabilidade de o rótulo estar errado, segundo os espectros das outras manchas.</translation>
</message>
<message>
<source>Doubt is the probability that the label is wrong, judged from the spectra of the other features.</source>
<translation>A dúvida é a probabilidade de o rótulo estar errado, segundo os espectros das outras feições.</translation>
</message>
<message>
<source>Those above {}% are flagged: {} here. A flag is a reason to look, not to delete: a right but unusual sample is valuable.</source>
<translation>São sinalizados os casos acima de {}%: aqui, {}. É um motivo para olhar, não para excluir: uma amostra correta, mas incomum, é valiosa.</translation>
</message>
<message>
<source>The only patch of a class cannot be judged.</source>
<translation>A única mancha de uma classe não pode ser avaliada.</translation>
</message>
<message>
<source>The only feature of a class cannot be judged.</source>
<translation>A única feição de uma classe não pode ser avaliada.</translation>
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
<translation>Poucas amostras.</translation>
</message>
<message>
<source>Outnumbered.</source>
<translation>Minoritária.</translation>
</message>
<message>
<source>{} and more</source>
<translation>{} e outros</translation>
</message>
<message>
<source>, in ids {}</source>
<translation>, nos ids {}</translation>
</message>
<message>
<source>, in id {}</source>
<translation>, no id {}</translation>
</message>
<message>
<source>A second kind of spectrum holds {}% of its pixels{}.</source>
<translation>Um segundo tipo de espectro reúne {}% dos seus pixels{}.</translation>
</message>
<message>
<source>Wavelength, nm</source>
<translation>Comprimento de onda, nm</translation>
</message>
<message>
<source>Signatures</source>
<translation>Assinaturas</translation>
</message>
<message>
<source>Each line is a class's mean, with one standard deviation to either side.</source>
<translation>Cada linha é a média de uma classe, com um desvio-padrão para cada lado.</translation>
</message>
<message>
<source>Pair, the hardest first</source>
<translation>Par, do mais difícil ao mais fácil</translation>
</message>
<message>
<source>Transformed divergence</source>
<translation>Divergência transformada</translation>
</message>
<message>
<source>Held-out errors, %</source>
<translation>Erros em amostras reservadas, %</translation>
</message>
<message>
<source>The separability table has all {} pairs.</source>
<translation>A tabela de separabilidade contém todos os {} pares.</translation>
</message>
<message>
<source>Transformed divergence and Jeffries-Matusita run from 0 to 2: above {} is good, and under {} very poor. They take each class for one normal distribution, and flatter classes that were sampled in few places or in very many bands.</source>
<translation>A divergência transformada e Jeffries-Matusita vão de 0 a 2: acima de {} a separabilidade é boa, e abaixo de {}, muito ruim. Elas tratam cada classe como uma única distribuição normal e favorecem classes amostradas em poucos locais ou com muitíssimas bandas.</translation>
</message>
<message>
<source>So maximum likelihood also decides between each two classes on held-out polygons or blocks: up to {}% errors is good, over {}% very poor, and 50% is chance. The verdict is the worse of the two readings.</source>
<translation>Por isso a máxima verossimilhança também decide entre cada duas classes em polígonos ou blocos reservados: até {}% de erros é bom, mais de {}% é muito ruim, e 50% é o acaso. O veredito é a pior das duas leituras.</translation>
</message>
<message>
<source>Band importance</source>
<translation>Importância das bandas</translation>
</message>
<message>
<source>Band, in order of choice</source>
<translation>Banda, em ordem de escolha</translation>
</message>
<message>
<source>Alone</source>
<translation>Sozinha</translation>
</message>
<message>
<source>With those above</source>
<translation>Com as anteriores</translation>
</message>
<message>
<source>Separability of each band alone</source>
<translation>Separabilidade de cada banda sozinha</translation>
</message>
<message>
<source>The Jeffries-Matusita distance, averaged over the pairs of classes. Each band is the one that adds most to those above it, so a near copy of a good band comes late.</source>
<translation>A distância de Jeffries-Matusita, em média sobre os pares de classes. Cada banda é a que mais acrescenta às anteriores, por isso uma quase idêntica a uma boa aparece tarde.</translation>
</message>
<message>
<source>Where another sample would help most</source>
<translation>Onde outra amostra ajudaria mais</translation>
</message>
<message>
<source>Why</source>
<translation>Motivo</translation>
</message>
<message>
<source>Helps, % of the scene</source>
<translation>Ajuda, % da cena</translation>
</message>
<message>
<source>{}: {} useful bands</source>
<translation>{}: {} bandas úteis</translation>
</message>
<message>
<source>Labels</source>
<translation>Rótulos</translation>
</message>
<message>
<source>Agreement between interpreters</source>
<translation>Concordância entre intérpretes</translation>
</message>
<message>
<source>Pairs of interpreters agree on &lt;b&gt;{}%&lt;/b&gt; of the points (95% interval: {}). Points to settle: &lt;b&gt;{}&lt;/b&gt;.</source>
<translation>Os pares de intérpretes concordam em &lt;b&gt;{}%&lt;/b&gt; dos pontos (intervalo de 95%: {}). Pontos a resolver: &lt;b&gt;{}&lt;/b&gt;.</translation>
</message>
<message>
<source>The figures are of the {} points that two or more have labelled. Each counts alike, so they describe the sample, not the map's area.</source>
<translation>Os valores se referem aos {} pontos rotulados por dois ou mais intérpretes. Todos contam igualmente, por isso descrevem a amostra, não a área do mapa.</translation>
</message>
<message>
<source>Fleiss' kappa is {} (95% interval: {}), where 0 is agreement by chance.</source>
<translation>O kappa de Fleiss é {} (intervalo de 95%: {}), em que 0 é a concordância ao acaso.</translation>
</message>
<message>
<source>When one interpreter gives this class, how often another does too. A low figure calls for a clearer definition of the class.</source>
<translation>Quando um intérprete atribui esta classe, com que frequência outro faz o mesmo. Um valor baixo pede uma definição mais clara da classe.</translation>
</message>
<message>
<source>Agreement %</source>
<translation>Concordância %</translation>
</message>
<message>
<source>Pairs of interpreters</source>
<translation>Pares de intérpretes</translation>
</message>
<message>
<source>Point</source>
<translation>Ponto</translation>
</message>
<message>
<source>&lt;b&gt;{} {}&lt;/b&gt;, or &lt;b&gt;{}%&lt;/b&gt; of the mapped area</source>
<translation>&lt;b&gt;{} {}&lt;/b&gt;, ou &lt;b&gt;{}%&lt;/b&gt; da área mapeada</translation>
</message>
<message>
<source>This is a mapped area. For one adjusted for error, run the sampling design and the accuracy assessment on the mask.</source>
<translation>Esta é uma área mapeada. Para obtê-la ajustada pelo erro, execute o delineamento amostral e a avaliação da acurácia na máscara.</translation>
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
<translation>pt-BR</translation>
</message>
<message>
<source>In numbers, a point marks the decimals and a comma the thousands.</source>
<translation>Nos números, o ponto separa os decimais e a vírgula, os milhares.</translation>
</message>
<message>
<source>Record</source>
<translation>Ficha técnica</translation>
</message>
<message>
<source>Made</source>
<translation>Criado</translation>
</message>
<message>
<source>{}, with Spectracover {}</source>
<translation>{}, com o Spectracover {}</translation>
</message>
<message>
<source>{} to {}</source>
<translation>{} a {}</translation>
</message>
<message>
<source>{}% interval</source>
<translation>Intervalo de {}%</translation>
</message>
<message>
<source>The map {}</source>
<translation>O mapa {}</translation>
</message>
<message>
<source>How the classes were paired</source>
<translation>Como as classes foram pareadas</translation>
</message>
<message>
<source>The classes in one row count as the same. All figures are of these paired classes.</source>
<translation>As classes de uma linha contam como a mesma. Todos os valores se referem a essas classes pareadas.</translation>
</message>
<message>
<source>Paired class</source>
<translation>Classe pareada</translation>
</message>
<message>
<source>In the map {}</source>
<translation>No mapa {}</translation>
</message>
<message>
<source>In the reference</source>
<translation>Na referência</translation>
</message>
<message>
<source>Left out, as nodata</source>
<translation>De fora, como sem dados</translation>
</message>
<message>
<source>{} reference points</source>
<translation>{} pontos de referência</translation>
</message>
<message>
<source>{} reference pixels in {} features</source>
<translation>{} pixels de referência em {} feições</translation>
</message>
<message>
<source>{} reference pixels in {} patches</source>
<translation>{} pixels de referência em {} manchas</translation>
</message>
<message>
<source>Total</source>
<translation>Total</translation>
</message>
<message>
<source>Each polygon or patch was treated as a cluster, and pixels were counted alike.</source>
<translation>Cada polígono ou mancha foi tratado como um conglomerado, e todos os pixels tiveram o mesmo peso.</translation>
</message>
<message>
<source>Each polygon or patch was treated as a cluster, and pixels were weighted by the mapped area of their class.</source>
<translation>Cada polígono ou mancha foi tratado como um conglomerado, e os pixels foram ponderados pela área mapeada de sua classe.</translation>
</message>
<message>
<source>The reference is not a probability sample.</source>
<translation>A referência não é uma amostra probabilística.</translation>
</message>
<message>
<source>The points were not taken as a probability sample, so the figures describe them alone.</source>
<translation>Os pontos não foram tomados como uma amostra probabilística, então os valores descrevem só a eles.</translation>
</message>
<message>
<source>The points were treated as a probability sample, each with the weight that it carries.</source>
<translation>Os pontos foram tratados como uma amostra probabilística, cada um com o peso que traz.</translation>
</message>
<message>
<source>The points were treated as a simple random sample, post-stratified by map class.</source>
<translation>Os pontos foram tratados como uma amostra aleatória simples, pós-estratificada por classe do mapa.</translation>
</message>
<message>
<source>The points were treated as a simple random sample.</source>
<translation>Os pontos foram tratados como uma amostra aleatória simples.</translation>
</message>
<message>
<source>The points were treated as a stratified random sample with {} strata, each weighted by its area (Olofsson et al. 2014).</source>
<translation>Os pontos foram tratados como uma amostra aleatória estratificada com {} estratos, cada um ponderado por sua área (Olofsson et al. 2014).</translation>
</message>
<message>
<source>The points were treated as a stratified random sample with the classes of {} as strata, each weighted by its area (Olofsson et al. 2014).</source>
<translation>Os pontos foram tratados como uma amostra aleatória estratificada com as classes de {} como estratos, cada um ponderado por sua área (Olofsson et al. 2014).</translation>
</message>
<message>
<source>Each class was post-stratified by the probability of the likeliest class, at 70% and 95%.</source>
<translation>Cada classe foi pós-estratificada pela probabilidade da classe mais provável, em 70% e 95%.</translation>
</message>
<message>
<source>Classes were paired with those of the reference as in the table above, and accuracies and areas are those of the paired classes.</source>
<translation>As classes foram pareadas com as da referência como na tabela acima, e as acurácias e as áreas são as das classes pareadas.</translation>
</message>
<message>
<source>The points were drawn in {} plots, which were treated as clusters with their measured design effect.</source>
<translation>Os pontos foram sorteados em {} parcelas, tratadas como conglomerados, com o efeito de delineamento medido.</translation>
</message>
<message>
<source>Points that share a pixel or a unit were treated as one cluster.</source>
<translation>Pontos que compartilham um pixel ou uma unidade foram tratados como um só conglomerado.</translation>
</message>
<message>
<source>Robust features: {}</source>
<translation>Atributos robustos: {}</translation>
</message>
<message>
<source>the {} robust features</source>
<translation>os {} atributos robustos</translation>
</message>
<message>
<source>the 1 robust feature</source>
<translation>o único atributo robusto</translation>
</message>
<message>
<source>Simulated changes to the training scene cost {} points of accuracy with the bands, and {} with {}.</source>
<translation>As mudanças simuladas na cena de treinamento custam {} pontos de acurácia com as bandas, e {} com {}.</translation>
</message>
<message>
<source>On the training scene: accuracy, and each class's recall</source>
<translation>Na cena de treinamento: acurácia e sensibilidade de cada classe</translation>
</message>
<message>
<source>As it is, %</source>
<translation>Como está, %</translation>
</message>
<message>
<source>Points lost to simulated changes</source>
<translation>Pontos perdidos com as mudanças simuladas</translation>
</message>
<message>
<source>Robust</source>
<translation>Robustos</translation>
</message>
<message>
<source>By {}, trained on the unchanged scene and tested on held-out polygons or blocks. The losses are the mean of {} perturbed versions that had no part in the selection. They are simulated, and of the same kinds as those that did: seasons and new classes are not among them. Their blur evens out noise, which can raise a score. Only reference data on the other scene can give its accuracy.</source>
<translation>Com {}, treinando na cena original e testando em polígonos ou blocos reservados. As perdas são a média de {} versões perturbadas que não participaram da seleção. Elas são simuladas, e dos mesmos tipos que as que participaram: não incluem estações do ano nem classes novas. Seu desfoque atenua o ruído, o que pode elevar um resultado. Só dados de referência da outra cena podem dar a acurácia dela.</translation>
</message>
<message>
<source>Rank</source>
<translation>Posição</translation>
</message>
<message>
<source>Stability (ICC)</source>
<translation>Estabilidade (ICC)</translation>
</message>
<message>
<source>Lower bound</source>
<translation>Limite inferior</translation>
</message>
<message>
<source>The ranking table has all {} candidates.</source>
<translation>A tabela do ranking contém todos os {} candidatos.</translation>
</message>
<message>
<source>Stability is the intraclass correlation, ICC(2,1): the agreement of a feature's values at the training pixels across the scene and {} perturbed versions. A feature is kept if the lower end of its 95% interval reaches {}, and it adds something stable to those above it. &lt;i&gt;matched&lt;/i&gt; is a band put on the training scene's scale, &lt;i&gt;dark&lt;/i&gt; a band less the scene's darkest percentile, and &lt;i&gt;ND(a, b)&lt;/i&gt; is (a − b) / (a + b).</source>
<translation>A estabilidade é a correlação intraclasse, ICC(2,1): a concordância dos valores de um atributo nos pixels de treinamento entre a cena e {} versões perturbadas. Um atributo é mantido se o limite inferior do seu intervalo de 95% atingir {} e ele acrescentar algo estável aos anteriores. &lt;i&gt;matched&lt;/i&gt; é uma banda posta na escala da cena de treinamento, &lt;i&gt;dark&lt;/i&gt; é uma banda menos o percentil mais escuro da cena, e &lt;i&gt;ND(a, b)&lt;/i&gt; é (a − b) / (a + b).</translation>
</message>
<message>
<source>Perturbations, fitted to the target</source>
<translation>Perturbações, ajustadas à cena de destino</translation>
</message>
<message>
<source>Perturbations</source>
<translation>Perturbações</translation>
</message>
<message>
<source>Typical size</source>
<translation>Tamanho típico</translation>
</message>
<message>
<source>{}% for all bands, {}% for each</source>
<translation>{}% para todas as bandas, {}% para cada uma</translation>
</message>
<message>
<source>Haze</source>
<translation>Névoa</translation>
</message>
<message>
<source>{} of a band's deviation</source>
<translation>{} do desvio de uma banda</translation>
</message>
<message>
<source>Noise</source>
<translation>Ruído</translation>
</message>
<message>
<source>Quantisation</source>
<translation>Quantização</translation>
</message>
<message>
<source>Blur</source>
<translation>Desfoque</translation>
</message>
<message>
<source>{}% of the 3 × 3 mean</source>
<translation>{}% da média 3 × 3</translation>
</message>
<message>
<source>Misregistration</source>
<translation>Erro de registro</translation>
</message>
<message>
<source>{} pixels</source>
<translation>{} pixels</translation>
</message>
<message>
<source>Mix of land cover</source>
<translation>Mistura de coberturas</translation>
</message>
<message>
<source>Each kind's share times or over {}</source>
<translation>A proporção de cada tipo, multiplicada ou dividida por {}</translation>
</message>
<message>
<source>In the target</source>
<translation>No destino</translation>
</message>
<message>
<source>The target's values are about the training scene's times the gain, plus the offset. Half of the ranked versions, and all of the tested ones, take these on.</source>
<translation>Os valores do destino são aproximadamente os da cena de treinamento vezes o ganho, mais o deslocamento. Metade das versões do ranking e todas as de teste os adotam.</translation>
</message>
<message>
<source>Target</source>
<translation>Destino</translation>
</message>
<message>
<source>Spectral change from {} to {}</source>
<translation>Mudança espectral de {} para {}</translation>
</message>
<message>
<source>Change covers {}.</source>
<translation>A mudança cobre {}.</translation>
</message>
<message>
<source>The peak of the histogram is the noise of unchanged pixels, and its tail is change. To keep only stronger changes, raise the threshold.</source>
<translation>O pico do histograma é o ruído dos pixels sem mudança, e a cauda é a mudança. Para manter só as mudanças mais fortes, aumente o limiar.</translation>
</message>
<message>
<source>Magnitude</source>
<translation>Magnitude</translation>
</message>
<message>
<source>IR-MAD, {} rounds, with the neighbours consulted</source>
<translation>IR-MAD, {} iterações, consultando os vizinhos</translation>
</message>
<message>
<source>IR-MAD, {} rounds</source>
<translation>IR-MAD, {} iterações</translation>
</message>
<message>
<source>Canonical correlations</source>
<translation>Correlações canônicas</translation>
</message>
<message>
<source>Water in {}</source>
<translation>Água em {}</translation>
</message>
<message>
<source>Water covers {}.</source>
<translation>A água cobre {}.</translation>
</message>
<message>
<source>{} was cut by the rule “{}”.</source>
<translation>O {} foi cortado pela regra “{}”.</translation>
</message>
<message>
<source>Water is above {}.</source>
<translation>É água o que supera {}.</translation>
</message>
<message>
<source>Water indices against {}</source>
<translation>Índices de água em relação a {}</translation>
</message>
<message>
<source>&lt;b&gt;{}&lt;/b&gt; by &lt;b&gt;{}&lt;/b&gt; ranks first by {}. It is right on &lt;b&gt;{}%&lt;/b&gt; of the {} reference pixels, which are {}% water.</source>
<translation>&lt;b&gt;{}&lt;/b&gt; com &lt;b&gt;{}&lt;/b&gt; fica em primeiro em {}. Acerta em &lt;b&gt;{}%&lt;/b&gt; dos {} pixels de referência, dos quais {}% são água.</translation>
</message>
<message>
<source>The figures are pixel counts, and describe only this reference. The best of {} tries looks a little better than it will elsewhere.</source>
<translation>Os valores são contagens de pixels e descrevem apenas esta referência. A melhor de {} tentativas parece um pouco melhor do que será em outros locais.</translation>
</message>
<message>
<source>Overall accuracy, in percent</source>
<translation>Acurácia global, em porcentagem</translation>
</message>
<message>
<source>The area error is mapped water less true water, as a share of true water. User's and producer's accuracies are those of water. A blank threshold means that no single value parts water from land.</source>
<translation>O erro de área é a água mapeada menos a real, como proporção da real. As acurácias do usuário e do produtor são as da água. Um limiar em branco significa que nenhum valor único separa a água da terra.</translation>
</message>
<message>
<source>Rule</source>
<translation>Regra</translation>
</message>
<message>
<source>Threshold</source>
<translation>Limiar</translation>
</message>
<message>
<source>Area error %</source>
<translation>Erro de área %</translation>
</message>
<message>
<source>Adjusted hectares add up, over zones that cover the map, to those of the whole. Within a zone they add up to its area only if the zones were strata; the percentages always add up to 100.</source>
<translation>Somados em zonas que cobrem o mapa, os hectares ajustados dão os do todo. Dentro de uma zona, só somam a área dela se as zonas foram estratos; as porcentagens sempre somam 100.</translation>
</message>
<message>
<source>These zones add up to {}% of the map.</source>
<translation>Estas zonas somam {}% do mapa.</translation>
</message>
<message>
<source>A zone with few points has wide intervals. To narrow them, draw the sample with the zones as strata.</source>
<translation>Uma zona com poucos pontos tem intervalos largos. Para estreitá-los, sorteie a amostra com as zonas como estratos.</translation>
</message>
<message>
<source>Overall accuracy: {}% ({}).</source>
<translation>Acurácia global: {}% ({}).</translation>
</message>
<message>
<source>Too few points for firm figures.</source>
<translation>Poucos pontos para valores confiáveis.</translation>
</message>
<message>
<source>A group field needs training features, not a raster or a library.</source>
<translation>Um campo de grupo exige feições de treinamento, não um raster nem uma biblioteca.</translation>
</message>
<message>
<source>without a class</source>
<translation>sem classe</translation>
</message>
<message>
<source>without a geometry</source>
<translation>sem geometria</translation>
</message>
<message>
<source>off the raster</source>
<translation>fora do raster</translation>
</message>
<message>
<source>with no pixel of their own</source>
<translation>sem nenhum pixel próprio</translation>
</message>
<message>
<source>on nodata</source>
<translation>sobre pixels sem dados</translation>
</message>
<message>
<source>{} has {:,} different values in {:,} features, so it looks like an id or a measurement. Choose the field that holds the class.</source>
<translation>{} tem {:,} valores diferentes em {:,} feições, por isso parece um id ou uma medida. Escolha o campo que contém a classe.</translation>
</message>
<message>
<source>'{}' has no features. Check its filter and selection.</source>
<translation>'{}' não tem feições. Verifique o filtro e a seleção.</translation>
</message>
<message>
<source>In '{}', {:,} features count as not labelled: {}. If that is a class, name it in the layer's categories, or set another code for 'no label'.</source>
<translation>Em '{}', {:,} feições contam como não rotuladas: {}. Se isso for uma classe, dê-lhe um nome nas categorias da camada, ou defina outro código de 'sem rótulo'.</translation>
</message>
<message>
<source>The codes of '{}' take their names from its field '{}'.</source>
<translation>Os códigos de '{}' recebem os nomes do campo '{}'.</translation>
</message>
<message>
<source>Features left out, {}: {:,} (ids {}).</source>
<translation>Feições omitidas, {}: {:,} (ids {}).</translation>
</message>
<message>
<source>{} is '{}' in features {}</source>
<translation>{} é '{}' nas feições {}</translation>
</message>
<message>
<source>The fields '{}' and '{}' of '{}' disagree: {}. Give each code one name of its own.</source>
<translation>Os campos '{}' e '{}' de '{}' não concordam: {}. Dê a cada código um único nome próprio.</translation>
</message>
<message>
<source>Every class has a single training pixel, so nothing can be held out to test on. Add samples, or map with minimum distance or spectral angle.</source>
<translation>Cada classe tem um único pixel de treinamento, então nada pode ser reservado para teste. Adicione amostras, ou classifique por distância mínima ou ângulo espectral.</translation>
</message>
<message>
<source>These classes have a single polygon, or samples in one place only: {}. One part of it was tested against another, which flatters their scores. Add samples elsewhere.</source>
<translation>Estas classes têm um único polígono, ou amostras em um só lugar: {}. Uma parte foi testada contra outra, o que infla seus resultados. Adicione amostras em outros lugares.</translation>
</message>
<message>
<source>These classes have a single pixel, which is always trained on and never tested: {}.</source>
<translation>Estas classes têm um único pixel, que é sempre usado no treinamento e nunca testado: {}.</translation>
</message>
<message>
<source>{} gives no group for: {}. Give each class a code.</source>
<translation>{} não indica um grupo para: {}. Dê um código a cada classe.</translation>
</message>
<message>
<source>'{}' in features {}</source>
<translation>'{}' nas feições {}</translation>
</message>
<message>
<source>The class '{}' is in several groups of the field '{}': {}. Give each class one group, and classes of different groups different names.</source>
<translation>A classe '{}' está em vários grupos do campo '{}': {}. Dê a cada classe um só grupo, e nomes diferentes a classes de grupos diferentes.</translation>
</message>
<message>
<source>{:,} of {:,} labelled features lie off the raster and were left out.</source>
<translation>{:,} de {:,} feições rotuladas ficam fora do raster e foram omitidas.</translation>
</message>
<message>
<source>{:,} of {:,} labelled features have no geometry and were left out.</source>
<translation>{:,} de {:,} feições rotuladas não têm geometria e foram omitidas.</translation>
</message>
<message>
<source>Every label that lies on '{}' is on nodata, such as masked clouds or gaps. Label ground where it has values, or use another raster.</source>
<translation>Todos os rótulos que ficam sobre '{}' estão em áreas sem dados, como nuvens mascaradas ou lacunas. Rotule terreno onde haja valores, ou use outro raster.</translation>
</message>
<message>
<source>{:,} of {:,} labelled points lie on nodata and were left out.</source>
<translation>{:,} de {:,} pontos rotulados ficam em áreas sem dados e foram omitidos.</translation>
</message>
<message>
<source>Labelled pixels left out, on nodata: {:,} of {:,}.</source>
<translation>Pixels rotulados omitidos, sem dados: {:,} de {:,}.</translation>
</message>
<message>
<source>Every labelled pixel is claimed by two classes. Remove the overlaps.</source>
<translation>Todos os pixels rotulados pertencem a duas classes. Remova as sobreposições.</translation>
</message>
<message>
<source>That includes most of: {}.</source>
<translation>Isso inclui a maior parte de: {}.</translation>
</message>
<message>
<source>Labelled pixels left out, claimed by two classes: {:,}.</source>
<translation>Pixels rotulados omitidos, atribuídos a duas classes: {:,}.</translation>
</message>
<message>
<source>No feature that has a class has a geometry. Give them their places.</source>
<translation>Nenhuma feição com classe tem geometria. Dê a elas sua localização.</translation>
</message>
<message>
<source>The values of '{}' ({:.4g} to {:.4g}) cannot be reconciled with the imagery's ({:.4g} to {:.4g}).</source>
<translation>Os valores de '{}' ({:.4g} a {:.4g}) não podem ser conciliados com os das imagens ({:.4g} a {:.4g}).</translation>
</message>
<message>
<source>Give the library as reflectance from 0 to 1.</source>
<translation>Forneça a biblioteca como reflectância de 0 a 1.</translation>
</message>
<message>
<source>There are no wavelengths or names to compare, so the library's bands are taken in order.</source>
<translation>Não há comprimentos de onda nem nomes para comparar; por isso, as bandas da biblioteca são tomadas em ordem.</translation>
</message>
<message>
<source>The imagery is not plain reflectance: give it its scale and offset in Stack bands.</source>
<translation>As imagens não são reflectância direta: informe a escala e o deslocamento delas em Empilhar bandas.</translation>
</message>
<message>
<source>The column '{}' of '{}'</source>
<translation>A coluna '{}' de '{}'</translation>
</message>
<message>
<source>'{}' holds no spectra.</source>
<translation>'{}' não contém espectros.</translation>
</message>
<message>
<source>'{}' has {:,} spectra of {:,} bands. The limit is {:,} spectra and {:,} values.</source>
<translation>'{}' tem {:,} espectros de {:,} bandas. O limite é de {:,} espectros e {:,} valores.</translation>
</message>
<message>
<source>The wavelengths of '{}' must be in nanometres or micrometres, and none may be missing.</source>
<translation>Os comprimentos de onda de '{}' devem estar em nanômetros ou micrômetros, e nenhum pode faltar.</translation>
</message>
<message>
<source>The library is resampled to the imagery's wavelengths.</source>
<translation>A biblioteca é reamostrada para os comprimentos de onda das imagens.</translation>
</message>
<message>
<source>The library</source>
<translation>A biblioteca</translation>
</message>
<message>
<source>The imagery</source>
<translation>A imagem</translation>
</message>
<message>
<source>{} has no wavelengths, and the {} bands of '{}' cannot be paired with the imagery's {} ({}). Stack bands gives imagery the wavelengths of its sensor.</source>
<translation>{} não tem comprimentos de onda, e as {} bandas de '{}' não podem ser pareadas com as {} da imagem ({}). Empilhar bandas atribui às imagens os comprimentos de onda do seu sensor.</translation>
</message>
<message>
<source>The library is taken to be in the imagery's own units.</source>
<translation>Supõe-se que a biblioteca esteja nas mesmas unidades das imagens.</translation>
</message>
<message>
<source>The imagery's scale is unknown. It is taken to be proportional to reflectance.</source>
<translation>A escala das imagens é desconhecida. Supõe-se que seja proporcional à reflectância.</translation>
</message>
<message>
<source>'{}' has no column '{}'. It has: {}.</source>
<translation>'{}' não tem a coluna '{}'. Tem: {}.</translation>
</message>
<message>
<source>The library's classes are in '{}'; it also has {}.</source>
<translation>As classes da biblioteca estão em '{}'; ela também tem {}.</translation>
</message>
<message>
<source>The library's classes are in '{}'.</source>
<translation>As classes da biblioteca estão em '{}'.</translation>
</message>
<message>
<source>Full reflectance is {:,g} in the library and {:,g} in the imagery, so the library is rescaled.</source>
<translation>A reflectância total é {:,g} na biblioteca e {:,g} nas imagens; por isso, a biblioteca é reescalonada.</translation>
</message>
<message>
<source>The header '{}' is damaged: {}.</source>
<translation>O cabeçalho '{}' está danificado: {}.</translation>
</message>
<message>
<source>A spectral library needs both '{}' and its .hdr file beside it.</source>
<translation>Uma biblioteca espectral precisa de '{}' e, ao lado dele, do arquivo .hdr.</translation>
</message>
<message>
<source>'{}' is not the header of an ENVI spectral library.</source>
<translation>'{}' não é o cabeçalho de uma biblioteca espectral ENVI.</translation>
</message>
<message>
<source>its data type is not a real number</source>
<translation>seu tipo de dados não é um número real</translation>
</message>
<message>
<source>'{}' has {:,} bytes, but its header describes {:,}.</source>
<translation>'{}' tem {:,} bytes, mas seu cabeçalho descreve {:,}.</translation>
</message>
<message>
<source>The spectra names in '{}' are not those of the library. Correct or remove that file.</source>
<translation>Os nomes dos espectros em '{}' não são os da biblioteca. Corrija ou remova esse arquivo.</translation>
</message>
<message>
<source>'{}' is neither a table of points, with columns x and y, nor a spectral library, with a column '{}' and one for each wavelength.</source>
<translation>'{}' não é uma tabela de pontos, com colunas x e y, nem uma biblioteca espectral, com uma coluna '{}' e outra para cada comprimento de onda.</translation>
</message>
<message>
<source>'{}' belongs to another file. Choose another name.</source>
<translation>'{}' pertence a outro arquivo. Escolha outro nome.</translation>
</message>
<message>
<source>'{}' lists {:,} items instead of {:,}</source>
<translation>'{}' lista {:,} itens em vez de {:,}</translation>
</message>
<message>
<source>'{}' is missing or is not a whole number</source>
<translation>'{}' está ausente ou não é um número inteiro</translation>
</message>
<message>
<source>Column {} of '{}' is headed '{}', which is no wavelength.</source>
<translation>A coluna {} de '{}' tem o título '{}', que não é um comprimento de onda.</translation>
</message>
<message>
<source>Cannot read the library '{}': {}.</source>
<translation>Não é possível ler a biblioteca '{}': {}.</translation>
</message>
<message>
<source>'{}' holds something other than numbers</source>
<translation>'{}' contém algo que não são números</translation>
</message>
<message>
<source>In '{}', no label is marked by: {}.{}</source>
<translation>Em '{}', a ausência de rótulo é marcada por: {}.{}</translation>
</message>
<message>
<source>'{}' has no labelled pixels.</source>
<translation>'{}' não tem pixels rotulados.</translation>
</message>
<message>
<source>nodata</source>
<translation>sem dados</translation>
</message>
<message>
<source>0 is a class.</source>
<translation>0 é uma classe.</translation>
</message>
<message>
<source>0 covers {:.0%} of '{}' and {:.0%} of the map, so it may be a class or mean 'no label'. Set the code for 'no label' to 0, or to -1 if 0 is a class.</source>
<translation>O 0 cobre {:.0%} de '{}' e {:.0%} do mapa, então pode ser uma classe ou significar 'sem rótulo'. Defina o código de 'sem rótulo' como 0, ou como -1 se 0 for uma classe.</translation>
</message>
<message>
<source>Classes with no usable pixel, which will not be mapped: {}.</source>
<translation>Classes sem nenhum pixel utilizável, que não serão mapeadas: {}.</translation>
</message>
<message>
<source>IPCC land-use categories</source>
<translation>Categorias de uso da terra do IPCC</translation>
</message>
<message>
<source>A scheme can have at most {:,} classes.</source>
<translation>Um esquema pode ter no máximo {:,} classes.</translation>
</message>
<message>
<source>its class codes repeat</source>
<translation>os códigos de classe se repetem</translation>
</message>
<message>
<source>'{}' needs the columns 'code' and 'name'. It has: {}.</source>
<translation>'{}' precisa das colunas 'code' e 'name'. Suas colunas são: {}.</translation>
</message>
<message>
<source>is not a whole number</source>
<translation>não é um número inteiro</translation>
</message>
<message>
<source>The code {} is too large; the limit is {:,}.</source>
<translation>O código {} é grande demais; o limite é {:,}.</translation>
</message>
<message>
<source>a colour is invalid</source>
<translation>uma cor é inválida</translation>
</message>
<message>
<source>a class code is too large</source>
<translation>um código de classe é grande demais</translation>
</message>
<message>
<source>needs both a code and a name</source>
<translation>precisa de um código e de um nome</translation>
</message>
<message>
<source>is the name of an earlier class too</source>
<translation>também é o nome de uma classe anterior</translation>
</message>
<message>
<source>has letters that cannot be read. Save it as CSV UTF-8</source>
<translation>tem letras que não podem ser lidas. Salve como CSV UTF-8</translation>
</message>
<message>
<source>is not a colour such as #1e6b34</source>
<translation>não é uma cor como #1e6b34</translation>
</message>
<message>
<source>has more than one code or colour</source>
<translation>tem mais de um código ou cor</translation>
</message>
<message>
<source>'{}' and '{}' cannot share the code {}.</source>
<translation>'{}' e '{}' não podem compartilhar o código {}.</translation>
</message>
<message>
<source>needs the name of its group</source>
<translation>precisa do nome do seu grupo</translation>
</message>
<message>
<source>Cannot write '{}'. If another program has it open, close it there</source>
<translation>Não é possível gravar '{}'. Se outro programa estiver com ele aberto, feche-o lá</translation>
</message>
<message>
<source>Cannot write '{}', which may be locked or on a full disk</source>
<translation>Não é possível gravar '{}', que pode estar bloqueado ou em um disco cheio</translation>
</message>
<message>
<source>'{}' is no format for a table. Use .gpkg, .csv or .xlsx.</source>
<translation>'{}' não é um formato de tabela. Use .gpkg, .csv ou .xlsx.</translation>
</message>
<message>
<source>The output '{}' holds other layers or sheets, which would be lost: {}. Choose another file. In Processing, 'file.gpkg|layername=NAME' adds a table to a GeoPackage.</source>
<translation>A saída '{}' contém outras camadas ou planilhas, que seriam perdidas: {}. Escolha outro arquivo. No Processamento, 'file.gpkg|layername=NAME' adiciona uma tabela a um GeoPackage.</translation>
</message>
<message>
<source>Cannot write '{}': it was cut short. The disk may be full.</source>
<translation>Não é possível gravar '{}': ficou incompleto. O disco pode estar cheio.</translation>
</message>
<message>
<source>Cannot give the coordinates as longitude and latitude</source>
<translation>Não é possível dar as coordenadas como longitude e latitude</translation>
</message>
<message>
<source>the disk is full.</source>
<translation>o disco está cheio.</translation>
</message>
<message>
<source>In line {} of '{}', '{}' {}.</source>
<translation>Na linha {} de '{}', '{}' {}.</translation>
</message>
<message>
<source>'{}' has no rows below a header.</source>
<translation>'{}' não tem linhas abaixo de um cabeçalho.</translation>
</message>
<message>
<source>'{}' has more than {:,} cells, the limit for tables.</source>
<translation>'{}' tem mais de {:,} células, o limite para tabelas.</translation>
</message>
<message>
<source>Line {} of '{}' has more cells than its header. Name every column, and put text or numbers that hold '{}' in quotes.</source>
<translation>A linha {} de '{}' tem mais células que o cabeçalho. Dê nome a todas as colunas e ponha entre aspas os textos ou números que contenham '{}'.</translation>
</message>
<message>
<source>'{}' is not UTF-8 text. Save it as CSV UTF-8.</source>
<translation>'{}' não é texto UTF-8. Salve-o como CSV UTF-8.</translation>
</message>
<message>
<source>has another decimal mark than the numbers before it</source>
<translation>tem um separador decimal diferente do dos números anteriores</translation>
</message>
<message>
<source>is not a number</source>
<translation>não é um número</translation>
</message>
<message>
<source>'{}' is over {} MB, the limit for such a file.</source>
<translation>'{}' ultrapassa {} MB, o limite para um arquivo desse tipo.</translation>
</message>
<message>
<source>Cannot read '{}': {}.</source>
<translation>Não é possível ler '{}': {}.</translation>
</message>
<message>
<source>'{}' is not a table that can be read: {}.</source>
<translation>'{}' não é uma tabela legível: {}.</translation>
</message>
<message>
<source>may have decimals or thousands. Save it without thousands separators, or with more decimals</source>
<translation>pode ter decimais ou milhares. Salve o arquivo sem separadores de milhar, ou com mais casas decimais</translation>
</message>
<message>
<source>Compared: the {:,} pixels that have a class on every date.</source>
<translation>Comparados: os {:,} pixels com classe em todas as datas.</translation>
</message>
<message>
<source>Give from 2 to {} maps.</source>
<translation>Informe de 2 a {} mapas.</translation>
</message>
<message>
<source>The maps have {} classes; the limit for change is {}.</source>
<translation>Os mapas têm {} classes; o limite para a mudança é {}.</translation>
</message>
<message>
<source>With over {:,} transitions, the change map is too mixed to assess.</source>
<translation>Com mais de {:,} transições, o mapa de mudanças é heterogêneo demais para ser avaliado.</translation>
</message>
<message>
<source>Left out, nodata or unclassified on some date: {:,} pixels.</source>
<translation>Omitidos, sem dados ou não classificados em alguma data: {:,} pixels.</translation>
</message>
<message>
<source>{}: {:.1%} of the area changed class.</source>
<translation>{}: {:.1%} da área mudou de classe.</translation>
</message>
<message>
<source>No pixel has a class on every date. Check the maps' extents and CRS.</source>
<translation>Nenhum pixel tem classe em todas as datas. Verifique a extensão e o SRC dos mapas.</translation>
</message>
<message>
<source>'{}' has no CRS, so its areas are given in pixels only.</source>
<translation>'{}' não tem SRC, por isso suas áreas são dadas só em pixels.</translation>
</message>
<message>
<source>Cover of {} on {}.</source>
<translation>Cobertura de {} em {}.</translation>
</message>
<message>
<source>A cell size of {:g} is {}: the map has {}. Give the size in the units of the map's CRS.</source>
<translation>Um tamanho de célula de {:g} é {}: o mapa tem {}. Informe o tamanho nas unidades do SRC do mapa.</translation>
</message>
<message>
<source>The map covers less than {:.0%} of every cell. Use smaller cells, or lower the least mapped share.</source>
<translation>O mapa cobre menos de {:.0%} de cada célula. Use células menores ou reduza a proporção mapeada mínima.</translation>
</message>
<message>
<source>Cannot read the map's CRS</source>
<translation>Não é possível ler o SRC do mapa</translation>
</message>
<message>
<source>Presence points of '{}': {:,}.</source>
<translation>Pontos de presença de '{}': {:,}.</translation>
</message>
<message>
<source>Cannot measure distances in the map's CRS</source>
<translation>Não é possível medir distâncias no SRC do mapa</translation>
</message>
<message>
<source>Presence points need a longitude and latitude: set the map's CRS.</source>
<translation>Os pontos de presença precisam de longitude e latitude: defina o SRC do mapa.</translation>
</message>
<message>
<source>No cell has enough '{}' for a presence. Lower the least cover.</source>
<translation>Nenhuma célula tem '{}' suficiente para uma presença. Reduza a cobertura mínima.</translation>
</message>
<message>
<source>Cannot find longitudes and latitudes</source>
<translation>Não é possível obter as longitudes e latitudes</translation>
</message>
<message>
<source>less than a pixel</source>
<translation>menor que um pixel</translation>
</message>
<message>
<source>too large</source>
<translation>grande demais</translation>
</message>
<message>
<source>Some rasters have no date: {}. Leave them out, or give Dates.</source>
<translation>Alguns rasters não têm data: {}. Deixe-os de fora, ou preencha Datas.</translation>
</message>
<message>
<source>'{}' and '{}' do not have the same bands. Make a composite of each kind.</source>
<translation>'{}' e '{}' não têm as mesmas bandas. Faça uma composição de cada tipo.</translation>
</message>
<message>
<source>Bands left out, which not every scene has: {}.</source>
<translation>Bandas omitidas, por não estarem em todas as cenas: {}.</translation>
</message>
<message>
<source>The scenes span {}, and the limit is {:,} pixels. Give an extent, or leave out those that lie far off.</source>
<translation>As cenas abrangem {}, e o limite é de {:,} pixels. Informe uma extensão, ou deixe de fora as mais distantes.</translation>
</message>
<message>
<source>No scene lies within the extent.</source>
<translation>Nenhuma cena está dentro da extensão.</translation>
</message>
<message>
<source>The rasters do not say when they were taken. Give their dates under Dates.</source>
<translation>Os rasters não dizem quando foram obtidos. Informe as suas datas em Datas.</translation>
</message>
<message>
<source>No pixel is clear on any date.</source>
<translation>Nenhum pixel está livre de nuvens em data alguma.</translation>
</message>
<message>
<source>Pixels changed: {:,}, or {:.1%}.</source>
<translation>Pixels alterados: {:,}, ou {:.1%}.</translation>
</message>
<message>
<source>'{}' has no class '{}' to replace. It has: {}.</source>
<translation>'{}' não tem a classe '{}' para substituir. Suas classes são: {}.</translation>
</message>
<message>
<source>No correction of '{}' lies on the map. Check its CRS.</source>
<translation>Nenhuma correção de '{}' cai no mapa. Verifique o seu SRC.</translation>
</message>
<message>
<source>Corrections left out, being off the map or for other clusters: {:,}.</source>
<translation>Correções omitidas, por estarem fora do mapa ou serem de outros grupos: {:,}.</translation>
</message>
<message>
<source>The corrections leave no class on the map.</source>
<translation>As correções não deixam nenhuma classe no mapa.</translation>
</message>
<message>
<source>Added the class '{}' with the code {}.</source>
<translation>A classe '{}' foi adicionada com o código {}.</translation>
</message>
<message>
<source>{} gives feature {} no class.</source>
<translation>{} não dá uma classe à feição {}.</translation>
</message>
<message>
<source>'{}' does not overlap the grid. Check each one's CRS.</source>
<translation>'{}' não se sobrepõe à grade. Verifique o SRC de ambos.</translation>
</message>
<message>
<source>The maps are taken in this order: {}. Give their dates to order them, and to get annual rates.</source>
<translation>Os mapas são tomados nesta ordem: {}. Informe suas datas para ordená-los e obter taxas anuais.</translation>
</message>
<message>
<source>In date order: {}.</source>
<translation>Em ordem cronológica: {}.</translation>
</message>
<message>
<source>The maps are not in date order, and their dates do not settle it: {}. Give the dates, one for each map.</source>
<translation>Os mapas não estão em ordem cronológica, e suas datas não a resolvem: {}. Informe as datas, uma para cada mapa.</translation>
</message>
<message>
<source>The dates cannot be '{}'. Give one for each of the {} maps, as years (2000, 2010) or as year-month-day (2020-06-30).</source>
<translation>As datas não podem ser '{}'. Informe uma para cada um dos {} mapas, como anos (2000, 2010) ou como ano-mês-dia (2020-06-30).</translation>
</message>
<message>
<source>The dates '{}' must differ. Add their months or days.</source>
<translation>As datas '{}' devem ser diferentes. Acrescente seus meses ou dias.</translation>
</message>
<message>
<source>Cannot make the example scene</source>
<translation>Não é possível criar a cena de exemplo</translation>
</message>
<message>
<source>'{}' has {:,} classes; at most {} can be inspected. Check that it holds classes, or inspect a selection.</source>
<translation>'{}' tem {:,} classes; no máximo {} podem ser inspecionadas. Verifique se contém classes, ou inspecione uma seleção.</translation>
</message>
<message>
<source>Cannot remove the small patches</source>
<translation>Não é possível remover as manchas pequenas</translation>
</message>
<message>
<source>Smoothing: none.</source>
<translation>Suavização: nenhuma.</translation>
</message>
<message>
<source>Minimum mapping unit: {:,} pixels.</source>
<translation>Unidade mínima de mapeamento: {:,} pixels.</translation>
</message>
<message>
<source>Minimum mapping unit: none.</source>
<translation>Unidade mínima de mapeamento: nenhuma.</translation>
</message>
<message>
<source>The minimum mapping unit, {:,.0f} pixels, is larger than the whole map.</source>
<translation>A unidade mínima de mapeamento, {:,.0f} pixels, é maior que o mapa inteiro.</translation>
</message>
<message>
<source>Smoothing: edge-aware, radius {}.</source>
<translation>Suavização: sensível às bordas, raio {}.</translation>
</message>
<message>
<source>Smoothing: majority, radius {}.</source>
<translation>Suavização: por maioria, raio {}.</translation>
</message>
<message>
<source>'{}' has no CRS. Give the minimum in pixels.</source>
<translation>'{}' não tem SRC. Informe o mínimo em pixels.</translation>
</message>
<message>
<source>Polygons: {:,}.</source>
<translation>Polígonos: {:,}.</translation>
</message>
<message>
<source>The class table leaves no class of '{}'.</source>
<translation>A tabela de classes não deixa nenhuma classe de '{}'.</translation>
</message>
<message>
<source>The class table gives the code {} to both '{}' and '{}'.</source>
<translation>A tabela de classes dá o código {} tanto a '{}' quanto a '{}'.</translation>
</message>
<message>
<source>The map has no data at that point.</source>
<translation>O mapa não tem dados nesse ponto.</translation>
</message>
<message>
<source>That point is off the map.</source>
<translation>Esse ponto está fora do mapa.</translation>
</message>
<message>
<source>That point is off the imagery.</source>
<translation>Esse ponto está fora das imagens.</translation>
</message>
<message>
<source>The imagery has no data at that point.</source>
<translation>As imagens não têm dados nesse ponto.</translation>
</message>
<message>
<source>kept</source>
<translation>mantido</translation>
</message>
<message>
<source>forced in</source>
<translation>inclusão forçada</translation>
</message>
<message>
<source>forced out</source>
<translation>exclusão forçada</translation>
</message>
<message>
<source>below the cut</source>
<translation>abaixo do corte</translation>
</message>
<message>
<source>adds nothing stable</source>
<translation>não acrescenta nada estável</translation>
</message>
<message>
<source>Ranking features by stability</source>
<translation>A ordenação dos atributos pela estabilidade</translation>
</message>
<message>
<source>'{}' is not a feature of the bands in use: {}. Give a band, matched(band), dark(band), ND(band, band), or an index such as NDVI whose bands are named.</source>
<translation>'{}' não é um atributo das bandas em uso: {}. Informe uma banda, matched(banda), dark(banda), ND(banda, banda) ou um índice como o NDVI cujas bandas tenham nome.</translation>
</message>
<message>
<source>maximum likelihood</source>
<translation>máxima verossimilhança</translation>
</message>
<message>
<source>random forest</source>
<translation>floresta aleatória</translation>
</message>
<message>
<source>nearest neighbours</source>
<translation>vizinhos mais próximos</translation>
</message>
<message>
<source>minimum distance</source>
<translation>distância mínima</translation>
</message>
<message>
<source>support vector machine</source>
<translation>máquina de vetores de suporte</translation>
</message>
<message>
<source>neural network</source>
<translation>rede neural</translation>
</message>
<message>
<source>{:,} bands are left to choose from. Give 1 to {}.</source>
<translation>Restam {:,} bandas para escolher. Informe de 1 a {}.</translation>
</message>
<message>
<source>Bands left out, with no like in the target scene: {}.</source>
<translation>Bandas omitidas, sem equivalente na cena de destino: {}.</translation>
</message>
<message>
<source>No feature reaches a stability of {:g}: the best that is allowed has {:.3f}. Lower the least stability, or name features to keep in any case.</source>
<translation>Nenhum atributo atinge a estabilidade de {:g}: o melhor dos permitidos tem {:.3f}. Reduza a estabilidade mínima, ou indique atributos a manter sempre.</translation>
</message>
<message>
<source>Only one class of '{}' has samples. Add another class.</source>
<translation>Só uma classe de '{}' tem amostras. Acrescente outra classe.</translation>
</message>
<message>
<source>The other scene's bands, by role: {}.</source>
<translation>Bandas da outra cena, por função: {}.</translation>
</message>
<message>
<source>'{}' holds no selection. Give a VRT that 'Robust features' wrote.</source>
<translation>'{}' não contém nenhuma seleção. Informe um VRT gravado por 'Atributos robustos'.</translation>
</message>
<message>
<source>'{}' has no band like {}. Select the features again with it as the target scene, or with those bands left out.</source>
<translation>'{}' não tem nenhuma banda como {}. Selecione os atributos de novo com ela como cena de destino, ou sem essas bandas.</translation>
</message>
<message>
<source>'{}' does not have the training scene's bands. If it is from another sensor, name both sensors. ({})</source>
<translation>'{}' não tem as bandas da cena de treinamento. Se for de outro sensor, informe os dois sensores. ({})</translation>
</message>
<message>
<source>will be confused</source>
<translation>serão confundidas</translation>
</message>
<message>
<source>some overlap</source>
<translation>algo sobrepostas</translation>
</message>
<message>
<source>too few samples</source>
<translation>poucas amostras</translation>
</message>
<message>
<source>distinct so far</source>
<translation>distintas até agora</translation>
</message>
<message>
<source>distinct</source>
<translation>separáveis</translation>
</message>
<message>
<source>Canonical correlations: {}.</source>
<translation>Correlações canônicas: {}.</translation>
</message>
<message>
<source>Changed, with a magnitude above {:.3g}: {:.1%}.</source>
<translation>Com mudança, de magnitude acima de {:.3g}: {:.1%}.</translation>
</message>
<message>
<source>The scenes have little in common. Check that they line up and are mostly clear.</source>
<translation>As cenas têm pouco em comum. Verifique se estão alinhadas e, na maior parte, sem nuvens.</translation>
</message>
<message>
<source>The scenes share fewer than {} valid pixels.</source>
<translation>As cenas têm menos de {} pixels válidos em comum.</translation>
</message>
<message>
<source>Squares {} pixels wide were averaged against noise.</source>
<translation>Foi tirada a média em quadrados de {} pixels de largura, para reduzir o ruído.</translation>
</message>
<message>
<source>The logarithms of the bands were compared.</source>
<translation>Foram comparados os logaritmos das bandas.</translation>
</message>
<message>
<source>Give an extent or a mask.</source>
<translation>Informe uma extensão ou uma máscara.</translation>
</message>
<message>
<source>The last date is before the first.</source>
<translation>A data final é anterior à inicial.</translation>
</message>
<message>
<source>The area is empty, off the Earth or across 180° of longitude. Check its CRS.</source>
<translation>A área está vazia, fora da Terra ou cruza a longitude de 180°. Verifique o seu SRC.</translation>
</message>
<message>
<source>The area has {:,.0f} km², and the limit is {:,}. Choose less.</source>
<translation>A área tem {:,.0f} km², e o limite é {:,}. Escolha uma menor.</translation>
</message>
<message>
<source>Fetching about {:,.0f} MB of {:,} scenes.</source>
<translation>Baixando cerca de {:,.0f} MB de {:,} cenas.</translation>
</message>
<message>
<source>That would be {:,.0f} GB of pixels, and the limit is {:,.0f}. Choose a smaller area, fewer dates or fewer bands.</source>
<translation>Seriam {:,.0f} GB de pixels, e o limite é {:,.0f}. Escolha uma área menor, menos datas ou menos bandas.</translation>
</message>
<message>
<source>The catalogue does not say how the numbers of '{}' become reflectance. Give the scale and the offset.</source>
<translation>O catálogo não diz como converter os números de '{}' em reflectância. Informe a escala e o deslocamento.</translation>
</message>
<message>
<source>No clouds are masked on these dates: {}.</source>
<translation>As nuvens não são mascaradas nestas datas: {}.</translation>
</message>
<message>
<source>The scene '{}' lacks its band {}.</source>
<translation>Falta na cena '{}' a banda {}.</translation>
</message>
<message>
<source>'{}' has lost its offset already, whatever its catalogue says.</source>
<translation>O deslocamento de '{}' já foi removido, apesar do que diz o seu catálogo.</translation>
</message>
<message>
<source>The scene '{}' has no spectral bands as GeoTIFFs.</source>
<translation>A cena '{}' não tem bandas espectrais em GeoTIFF.</translation>
</message>
<message>
<source>The scene '{}' gives no web address (http or https) for '{}', so it is not read.</source>
<translation>A cena '{}' não fornece um endereço web (http ou https) para '{}', por isso a leitura não é feita.</translation>
</message>
<message>
<source>{} cannot be reached, or does not send a whole GeoTIFF.</source>
<translation>{} está inacessível ou não envia um GeoTIFF completo.</translation>
</message>
<message>
<source>Cannot fetch {}. {}</source>
<translation>Não é possível baixar {}. {}</translation>
</message>
<message>
<source>'{}' is not a plain GeoTIFF with a CRS.</source>
<translation>'{}' não é um GeoTIFF simples com SRC.</translation>
</message>
<message>
<source>Give the catalogue of '{}', or choose from: {}.</source>
<translation>Informe o catálogo de '{}', ou escolha entre: {}.</translation>
</message>
<message>
<source>Over {:,} scenes match. Choose a smaller area or fewer dates.</source>
<translation>Há mais de {:,} cenas correspondentes. Escolha uma área menor ou menos datas.</translation>
</message>
<message>
<source>'{}' has no scene of this area from {} to {}.</source>
<translation>'{}' não tem nenhuma cena desta área de {} a {}.</translation>
</message>
<message>
<source>Choose a collection of '{}': {}.</source>
<translation>Escolha uma coleção de '{}': {}.</translation>
</message>
<message>
<source>Cannot read the outline of a scene</source>
<translation>Não é possível ler o contorno de uma cena</translation>
</message>
<message>
<source>That is the address of one collection. Give the catalogue's.</source>
<translation>Esse é o endereço de uma coleção. Informe o do catálogo.</translation>
</message>
<message>
<source>Even the clearest scene has {:.0f}% cloud. Allow more cloud.</source>
<translation>Até a cena mais limpa tem {:.0f}% de nuvens. Permita mais nuvens.</translation>
</message>
<message>
<source>'{}' is not a STAC API or a valid collection of items.</source>
<translation>'{}' não é uma API STAC nem uma coleção válida de itens.</translation>
</message>
<message>
<source>'{}' is no web address, file or STAC connection of QGIS.</source>
<translation>'{}' não é um endereço web, um arquivo nem uma conexão STAC do QGIS.</translation>
</message>
<message>
<source>Unlike any sample: a missing class, or a new kind of one.</source>
<translation>Diferente de todas as amostras: uma classe que falta, ou uma nova variante de alguma.</translation>
</message>
<message>
<source>Could be {} or {}.</source>
<translation>Pode ser {} ou {}.</translation>
</message>
<message>
<source>The chance that a class stays: {}.</source>
<translation>Probabilidade de uma classe permanecer: {}.</translation>
</message>
<message>
<source>'{}' has the class '{}', which is none of {}.</source>
<translation>'{}' tem a classe '{}', que não é nenhuma destas: {}.</translation>
</message>
<message>
<source>Of {:,} pixels, {:,} changed class and {:,} were carried on.</source>
<translation>De {:,} pixels, {:,} mudaram de classe e {:,} foram mantidos da data anterior.</translation>
</message>
<message>
<source>The bands of '{}' have no names, so they are classes 1, 2 and so on.</source>
<translation>As bandas de '{}' não têm nome, por isso são as classes 1, 2 e assim por diante.</translation>
</message>
<message>
<source>The transitions are those of {}.</source>
<translation>As transições são as de {}.</translation>
</message>
<message>
<source>By '{}', these classes never stay as they are: {}.</source>
<translation>Segundo '{}', estas classes nunca permanecem iguais: {}.</translation>
</message>
<message>
<source>There is nothing to map: both dates are nodata everywhere.</source>
<translation>Não há nada a mapear: nenhuma das duas datas tem dados.</translation>
</message>
<message>
<source>There is only one class, and so nothing to update.</source>
<translation>Há só uma classe, portanto não há nada a atualizar.</translation>
</message>
<message>
<source>given threshold</source>
<translation>limiar informado</translation>
</message>
<message>
<source>Water in '{}': {}.</source>
<translation>Água em '{}': {}.</translation>
</message>
<message>
<source>Water is above {:.4g}.</source>
<translation>É água o que supera {:.4g}.</translation>
</message>
<message>
<source>Index: {}. Rule: {}.</source>
<translation>Índice: {}. Regra: {}.</translation>
</message>
<message>
<source>Water: {:,} pixels{}, {:.1%}.</source>
<translation>Água: {:,} pixels{}, {:.1%}.</translation>
</message>
<message>
<source>It needs land as well.</source>
<translation>É preciso ter terra também.</translation>
</message>
<message>
<source>Give the water class.</source>
<translation>Informe a classe de água.</translation>
</message>
<message>
<source>Water and land cannot be told apart in '{}' ({}). {}</source>
<translation>Não é possível distinguir a água da terra em '{}' ({}). {}</translation>
</message>
<message>
<source>Only the rule '{}' uses training samples. Choose it and give them, or neither.</source>
<translation>Só a regra '{}' usa amostras de treinamento. Escolha-a e informe as amostras, ou não faça nenhuma das duas coisas.</translation>
</message>
<message>
<source>Zero means little in digital numbers. Otsu's threshold is safer.</source>
<translation>O zero significa pouco em números digitais. O limiar de Otsu é mais seguro.</translation>
</message>
<message>
<source>The scale of '{}' is unknown, so snow cannot be told from water in it. Choose the sensor, or give the reflectance scale: 0.0001 for reflectance times 10,000.</source>
<translation>A escala de '{}' é desconhecida, então não é possível distinguir neve de água. Escolha o sensor, ou informe a escala da reflectância: 0.0001 para a reflectância vezes 10 000.</translation>
</message>
<message>
<source>There is nothing to map: every pixel is masked or is nodata.</source>
<translation>Não há nada a mapear: todos os pixels estão mascarados ou sem dados.</translation>
</message>
<message>
<source>'{}' needs water and land on valid pixels of the scene.</source>
<translation>'{}' precisa ter água e terra em pixels válidos da cena.</translation>
</message>
<message>
<source>In digital numbers without a short-wave band, a town and muddy water can have the same spectrum. Check the result, and use nearest neighbours if they are confused.</source>
<translation>Em números digitais e sem banda de ondas curtas, uma área urbana e a água barrenta podem ter o mesmo espectro. Confira o resultado e use vizinhos mais próximos se elas se confundirem.</translation>
</message>
<message>
<source>Nearest neighbours needs training samples: the reference is too small to split.</source>
<translation>A regra de vizinhos mais próximos precisa de amostras de treinamento: a referência é pequena demais para ser dividida.</translation>
</message>
<message>
<source>Reference pixels: {:,}. {}</source>
<translation>Pixels de referência: {:,}. {}</translation>
</message>
<message>
<source>Best: {} by {}, {:.1%}.</source>
<translation>Melhor: {} com {}, {:.1%}.</translation>
</message>
<message>
<source>Nearest neighbours learnt from '{}'.</source>
<translation>A regra de vizinhos mais próximos aprendeu com '{}'.</translation>
</message>
<message>
<source>Nearest neighbours learnt from one colour of a {}-pixel checkerboard over the reference, and was judged on the other, both ways round.</source>
<translation>A regra de vizinhos mais próximos aprendeu com uma cor de um tabuleiro com casas de {} pixels sobre a referência e foi avaliada na outra, nos dois sentidos.</translation>
</message>
<message>
<source>'{}' is finer than the scene, and is aggregated by cover.</source>
<translation>'{}' tem resolução mais fina que a cena e é agregado por cobertura.</translation>
</message>
<message>
<source>zero</source>
<translation>zero</translation>
</message>
<message>
<source>Otsu's first cut did not part water from land, so it was repeated on one side.</source>
<translation>O primeiro corte de Otsu não separou a água da terra, por isso foi repetido em um dos lados.</translation>
</message>
<message>
<source>No cut parts water from land: the scene seems to be all water.</source>
<translation>Nenhum corte separa a água da terra: a cena parece ser toda de água.</translation>
</message>
<message>
<source>No cut parts water from land: the scene seems to be dry.</source>
<translation>Nenhum corte separa a água da terra: a cena parece estar seca.</translation>
</message>
<message>
<source>Cannot reach {} ({}). Check your connection and proxy.</source>
<translation>Não é possível acessar {} ({}). Verifique a sua conexão e o proxy.</translation>
</message>
<message>
<source>{} is busy or out of order (HTTP {}). Try again later.</source>
<translation>{} está ocupado ou fora do ar (HTTP {}). Tente de novo mais tarde.</translation>
</message>
<message>
<source>{} does not have what was asked for (HTTP {}).</source>
<translation>{} não tem o que foi pedido (HTTP {}).</translation>
</message>
<message>
<source>{} refuses access (HTTP {}). Check your login.</source>
<translation>{} recusa o acesso (HTTP {}). Verifique o seu login.</translation>
</message>
<message>
<source>{} did not answer with JSON. Check the address.</source>
<translation>{} não respondeu com JSON. Verifique o endereço.</translation>
</message>
<message>
<source>'{}' is not a safe web address.</source>
<translation>'{}' não é um endereço web seguro.</translation>
</message>
<message>
<source>Expected a path or a QGIS layer, not {}.</source>
<translation>Esperava-se um caminho ou uma camada do QGIS, não {}.</translation>
</message>
<message>
<source>'{}' is not a raster layer that QGIS can open.</source>
<translation>'{}' não é uma camada raster que o QGIS consiga abrir.</translation>
</message>
<message>
<source>'{}' is a web or virtual layer ({}), not a raster file. Save the area you need as a GeoTIFF with Export &gt; Save As, and use that.</source>
<translation>'{}' é uma camada web ou virtual ({}), não um arquivo raster. Salve a área de que precisa como GeoTIFF com Exportar &gt; Salvar como, e use esse arquivo.</translation>
</message>
<message>
<source>'{}' is not a vector layer that QGIS can open.</source>
<translation>'{}' não é uma camada vetorial que o QGIS consiga abrir.</translation>
</message>
<message>
<source>'{}' is damaged or incomplete. Copy or export it again. {}</source>
<translation>'{}' está danificado ou incompleto. Copie-o ou exporte-o novamente. {}</translation>
</message>
<message>
<source>Classify, smooth and assess</source>
<translation>Classificar, suavizar e avaliar</translation>
</message>
<message>
<source>Compare two classifiers</source>
<translation>Comparar dois classificadores</translation>
</message>
<message>
<source>Two-date change</source>
<translation>Mudança entre duas datas</translation>
</message>
<message>
<source>A cloudy year (simulated)</source>
<translation>Um ano nublado (simulado)</translation>
</message>
<message>
<source>Spectracover examples</source>
<translation>Exemplos do Spectracover</translation>
</message>
<message>
<source>Example scene for the tutorial</source>
<translation>Cena de exemplo para o tutorial</translation>
</message>
<message>
<source>Processing models</source>
<translation>Modelos de processamento</translation>
</message>
<message>
<source>QGIS is set to use a SOCKS proxy. Only HTTP proxies can be used.</source>
<translation>O QGIS está configurado para usar um proxy SOCKS. Só é possível usar proxies HTTP.</translation>
</message>
<message>
<source>The output '{}' is open for editing. Close it, or choose another name.</source>
<translation>A saída '{}' está aberta para edição. Feche-a, ou escolha outro nome.</translation>
</message>
<message>
<source>The output is open for editing as the layer '{}'. Stop editing it, or choose another name.</source>
<translation>A saída está aberta para edição como a camada '{}'. Pare de editá-la, ou escolha outro nome.</translation>
</message>
<message>
<source>Label any points that lack a true class, then press Assess.</source>
<translation>Rotule os pontos que não têm classe verdadeira e clique em Avaliar.</translation>
</message>
<message>
<source>{} points are ready to label.</source>
<translation>Há {} pontos prontos para rotular.</translation>
</message>
<message>
<source>User's accuracy: how much of what the map calls this class really is it</source>
<translation>Acurácia do usuário: quanto do que o mapa chama desta classe é de fato dela</translation>
</message>
<message>
<source>Producer's accuracy: how much of the real class the map found</source>
<translation>Acurácia do produtor: quanto da classe real o mapa encontrou</translation>
</message>
<message>
<source>Districts, for each of which the report gives areas and accuracies</source>
<translation>Distritos; o relatório dá as áreas e as acurácias de cada um</translation>
</message>
<message>
<source>The field with the zones' names</source>
<translation>O campo com os nomes das zonas</translation>
</message>
<message>
<source>New…</source>
<translation>Nova…</translation>
</message>
<message>
<source>Draw random points on the map</source>
<translation>Sortear pontos no mapa</translation>
</message>
<message>
<source>Label the points</source>
<translation>Rotular os pontos</translation>
</message>
<message>
<source>Assess</source>
<translation>Avaliar</translation>
</message>
<message>
<source>Pair…</source>
<translation>Parear…</translation>
</message>
<message>
<source>Say which class of the reference each class of the map counts as</source>
<translation>Indicar a que classe da referência equivale cada classe do mapa</translation>
</message>
<message>
<source>Open the report</source>
<translation>Abrir o relatório</translation>
</message>
<message>
<source>Make a map in the earlier steps, or choose one from any program.</source>
<translation>Crie um mapa nas etapas anteriores ou escolha um de qualquer programa.</translation>
</message>
<message>
<source>Press New to draw a random sample, or choose reference data of your own.</source>
<translation>Clique em Nova para sortear uma amostra ou escolha seus próprios dados de referência.</translation>
</message>
<message>
<source>Choose the field with the true class, or label the points into a new one.</source>
<translation>Escolha o campo com a classe verdadeira ou rotule os pontos em um novo.</translation>
</message>
<message>
<source>The map agrees with {}% of the reference ({:.0%} interval: {} to {}).</source>
<translation>O mapa concorda com {}% da referência (intervalo de {:.0%}: {} a {}).</translation>
</message>
<message>
<source>Overall accuracy {}% ({:.0%} interval: {} to {}).</source>
<translation>Acurácia global de {}% (intervalo de {:.0%}: {} a {}).</translation>
</message>
<message>
<source>Reference pixels: {:,}.</source>
<translation>Pixels de referência: {:,}.</translation>
</message>
<message>
<source>Reference points: {:,}.</source>
<translation>Pontos de referência: {:,}.</translation>
</message>
<message>
<source>Rows are the map, columns the reference. Click a cell to see it.</source>
<translation>As linhas são o mapa; as colunas, a referência. Clique em uma célula para vê-la.</translation>
</message>
<message>
<source>Mapped as {}, really {}: {} selected.</source>
<translation>No mapa {}, na verdade {}: {} na seleção.</translation>
</message>
<message>
<source>True class</source>
<translation>Classe verdadeira</translation>
</message>
<message>
<source>The classes are paired as you confirmed.</source>
<translation>As classes estão pareadas como você confirmou.</translation>
</message>
<message>
<source>Zones in the report: {:,}.</source>
<translation>Zonas no relatório: {:,}.</translation>
</message>
<message>
<source>Right %</source>
<translation>Correto %</translation>
</message>
<message>
<source>Found %</source>
<translation>Achado %</translation>
</message>
<message>
<source>That place lies outside the layer's CRS.</source>
<translation>Esse lugar fica fora do SRC da camada.</translation>
</message>
<message>
<source>Add class</source>
<translation>Adicionar classe</translation>
</message>
<message>
<source>Recolour class</source>
<translation>Mudar cor da classe</translation>
</message>
<message>
<source>Rename class</source>
<translation>Renomear classe</translation>
</message>
<message>
<source>Change code</source>
<translation>Mudar código</translation>
</message>
<message>
<source>Change group</source>
<translation>Mudar grupo</translation>
</message>
<message>
<source>Forget former names</source>
<translation>Esquecer nomes anteriores</translation>
</message>
<message>
<source>Use a scheme</source>
<translation>Usar um esquema</translation>
</message>
<message>
<source>Merge classes</source>
<translation>Mesclar classes</translation>
</message>
<message>
<source>A class needs a name.</source>
<translation>A classe precisa de um nome.</translation>
</message>
<message>
<source>There is already a class '{}'.</source>
<translation>Já existe uma classe '{}'.</translation>
</message>
<message>
<source>Delete class</source>
<translation>Excluir classe</translation>
</message>
<message>
<source>Delete sample</source>
<translation>Excluir amostra</translation>
</message>
<message>
<source>Add sample</source>
<translation>Adicionar amostra</translation>
</message>
<message>
<source>Reassign sample</source>
<translation>Reatribuir amostra</translation>
</message>
<message>
<source>Regrow sample</source>
<translation>Expandir amostra de novo</translation>
</message>
<message>
<source>The field '{}' is virtual or joined, so it cannot store a class. Choose the field that it comes from, or export the layer to a GeoPackage.</source>
<translation>O campo '{}' é virtual ou vem de uma união, então não pode guardar uma classe. Escolha o campo de origem ou exporte a camada para um GeoPackage.</translation>
</message>
<message>
<source>'{}' cannot be edited. Export it to a GeoPackage, and use that.</source>
<translation>'{}' não pode ser editada. Exporte-a para um GeoPackage e use esse arquivo.</translation>
</message>
<message>
<source>The field '{}' holds only {} characters. Choose a shorter name or code.</source>
<translation>O campo '{}' só comporta {} caracteres. Escolha um nome ou código mais curto.</translation>
</message>
<message>
<source>'{}' does not take new features.</source>
<translation>'{}' não aceita novas feições.</translation>
</message>
<message>
<source>The field '{}' cannot be edited.</source>
<translation>O campo '{}' não pode ser editado.</translation>
</message>
<message>
<source>{}: {:.0%} right when held out, {:.0%} taken for {}.</source>
<translation>{}: {:.0%} de acerto em amostras reservadas, {:.0%} de confusão com {}.</translation>
</message>
<message>
<source>{}: {:.0%} right when held out.</source>
<translation>{}: {:.0%} de acerto em amostras reservadas.</translation>
</message>
<message>
<source>No.</source>
<translation>Nº</translation>
</message>
<message>
<source>Right</source>
<translation>Acerto</translation>
</message>
<message>
<source>The number of samples</source>
<translation>O número de amostras</translation>
</message>
<message>
<source>Mapped rightly while held out of training</source>
<translation>Acertos quando reservada fora do treinamento</translation>
</message>
<message>
<source>What it is most often mistaken for</source>
<translation>Com o que é mais confundida</translation>
</message>
<message>
<source>Method: {}, without context or smoothing.</source>
<translation>Método: {}, sem contexto nem suavização.</translation>
</message>
<message>
<source>Samples that look like another class: {}</source>
<translation>Amostras que parecem de outra classe: {}</translation>
</message>
<message>
<source>sample {}</source>
<translation>amostra {}</translation>
</message>
<message>
<source>new</source>
<translation>nova</translation>
</message>
<message>
<source>{}: looks like {}</source>
<translation>{}: parece {}</translation>
</message>
<message>
<source>Its samples are all in one place, which flatters this figure.</source>
<translation>Suas amostras estão todas em um só lugar, o que torna este valor otimista.</translation>
</message>
<message>
<source>Tables of classes (*.csv *.tsv *.txt)</source>
<translation>Tabelas de classes (*.csv *.tsv *.txt)</translation>
</message>
<message>
<source>Delete the selected class, sample or group</source>
<translation>Excluir a classe, a amostra ou o grupo selecionado</translation>
</message>
<message>
<source>Add a class</source>
<translation>Adicionar uma classe</translation>
</message>
<message>
<source>Rename the class</source>
<translation>Renomear a classe</translation>
</message>
<message>
<source>Change its code</source>
<translation>Mudar seu código</translation>
</message>
<message>
<source>Change its colour</source>
<translation>Mudar sua cor</translation>
</message>
<message>
<source>Put it in a group</source>
<translation>Colocá-la em um grupo</translation>
</message>
<message>
<source>Merge it into another</source>
<translation>Mesclá-la com outra</translation>
</message>
<message>
<source>Undo</source>
<translation>Desfazer</translation>
</message>
<message>
<source>Save the layer's edits</source>
<translation>Salvar as edições da camada</translation>
</message>
<message>
<source>Name</source>
<translation>Nome</translation>
</message>
<message>
<source>Rename</source>
<translation>Renomear</translation>
</message>
<message>
<source>Change the code</source>
<translation>Mudar o código</translation>
</message>
<message>
<source>Its value in the map</source>
<translation>Seu valor no mapa</translation>
</message>
<message>
<source>Train it apart, and map it as (choose, type a new name, or leave empty)</source>
<translation>Treiná-la à parte e mapeá-la como (escolha, digite um novo nome ou deixe vazio)</translation>
</message>
<message>
<source>Give its samples to</source>
<translation>Passar suas amostras para</translation>
</message>
<message>
<source>Scheme</source>
<translation>Esquema</translation>
</message>
<message>
<source>Use a published list of classes, or load or save your own</source>
<translation>Usar uma lista de classes publicada, ou carregar ou salvar a sua</translation>
</message>
<message>
<source>Load from a table…</source>
<translation>Carregar de uma tabela…</translation>
</message>
<message>
<source>Save as a table…</source>
<translation>Salvar como tabela…</translation>
</message>
<message>
<source>Take groups from a field…</source>
<translation>Obter grupos de um campo…</translation>
</message>
<message>
<source>Load a scheme</source>
<translation>Carregar um esquema</translation>
</message>
<message>
<source>Save the scheme</source>
<translation>Salvar o esquema</translation>
</message>
<message>
<source>Take groups from a field</source>
<translation>Obter grupos de um campo</translation>
</message>
<message>
<source>The scheme lacks these classes, which keep their samples but may have new codes: {}. Merge each into one of its classes, or choose that as its group.</source>
<translation>O esquema não tem estas classes, que mantêm as suas amostras, mas podem ter novos códigos: {}. Mescle cada uma com uma classe do esquema, ou escolha esta como o seu grupo.</translation>
</message>
<message>
<source>There are no classes to save.</source>
<translation>Não há classes para salvar.</translation>
</message>
<message>
<source>The layer has no samples to take groups from.</source>
<translation>A camada não tem amostras das quais obter grupos.</translation>
</message>
<message>
<source>Groups</source>
<translation>Grupos</translation>
</message>
<message>
<source>Deleted '{}'. Undo brings it back.</source>
<translation>'{}' foi excluída. Desfazer a recupera.</translation>
</message>
<message>
<source>The map shows</source>
<translation>O mapa mostra</translation>
</message>
<message>
<source>The map is ready. Refine it in step 4, or assess it in step 5.</source>
<translation>O mapa está pronto. Refine-o na etapa 4 ou avalie-o na etapa 5.</translation>
</message>
<message>
<source>Map the whole image, in the background</source>
<translation>Mapear a imagem inteira, em segundo plano</translation>
</message>
<message>
<source>Save model…</source>
<translation>Salvar modelo…</translation>
</message>
<message>
<source>Keep the model of the last map</source>
<translation>Guardar o modelo do último mapa</translation>
</message>
<message>
<source>Load model…</source>
<translation>Carregar modelo…</translation>
</message>
<message>
<source>Map with a saved model</source>
<translation>Mapear com um modelo salvo</translation>
</message>
<message>
<source>Copy as Python</source>
<translation>Copiar como Python</translation>
</message>
<message>
<source>Open the report of the last run</source>
<translation>Abrir o relatório da última execução</translation>
</message>
<message>
<source>Without a folder, it goes to {}</source>
<translation>Sem pasta, é salvo em {}</translation>
</message>
<message>
<source>First choose training samples and their class field, in step 2.</source>
<translation>Escolha primeiro as amostras de treinamento e o campo da classe, na etapa 2.</translation>
</message>
<message>
<source>Copied. Paste it into the Python console.</source>
<translation>Copiado. Cole no terminal Python.</translation>
</message>
<message>
<source>Save the model</source>
<translation>Salvar o modelo</translation>
</message>
<message>
<source>Load a model</source>
<translation>Carregar um modelo</translation>
</message>
<message>
<source>First choose the imagery, in step 1.</source>
<translation>Escolha primeiro as imagens, na etapa 1.</translation>
</message>
<message>
<source>The method needs a package: see step 3.</source>
<translation>O método precisa de um pacote: veja a etapa 3.</translation>
</message>
<message>
<source>Saved model: {}</source>
<translation>Modelo salvo: {}</translation>
</message>
<message>
<source>Map file</source>
<translation>Arquivo do mapa</translation>
</message>
<message>
<source>The preview waits for samples.</source>
<translation>A prévia precisa de amostras.</translation>
</message>
<message>
<source>Plants show red</source>
<translation>A vegetação aparece em vermelho</translation>
</message>
<message>
<source>Natural colour</source>
<translation>Cor natural</translation>
</message>
<message>
<source>False colour</source>
<translation>Falsa cor</translation>
</message>
<message>
<source>Show any three bands, or one band or index</source>
<translation>Mostrar três bandas quaisquer, ou uma banda ou um índice</translation>
</message>
<message>
<source>Show</source>
<translation>Mostrar</translation>
</message>
<message>
<source>Red</source>
<translation>Vermelho</translation>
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
<translation>Três bandas em cores</translation>
</message>
<message>
<source>Colour view</source>
<translation>Vista em cores</translation>
</message>
<message>
<source>it cannot be edited.</source>
<translation>não pode ser editada.</translation>
</message>
<message>
<source>Cannot save to '{}': {}</source>
<translation>Não é possível salvar em '{}': {}</translation>
</message>
<message>
<source>First choose the right class, or type the name of a new one.</source>
<translation>Escolha primeiro a classe correta, ou digite o nome de uma nova.</translation>
</message>
<message>
<source>That patch is {}, so it stays.</source>
<translation>Essa mancha é {}, por isso fica como está.</translation>
</message>
<message>
<source>This patch is very large, so only its part round the click was corrected. Click the rest, or draw round it with a class to replace.</source>
<translation>Esta mancha é muito grande, por isso só a parte ao redor do clique foi corrigida. Clique no restante, ou desenhe ao redor dela com uma classe a substituir.</translation>
</message>
<message>
<source>Make an image without clouds from the ticked dates</source>
<translation>Criar uma imagem sem nuvens com as datas marcadas</translation>
</message>
<message>
<source>Cloud</source>
<translation>Nuvens</translation>
</message>
<message>
<source>The share of the study area, or of the image, that is masked on that date</source>
<translation>A proporção da área de estudo, ou da imagem, que está mascarada nessa data</translation>
</message>
<message>
<source>Composite…</source>
<translation>Composição…</translation>
</message>
<message>
<source>Use it as the imagery</source>
<translation>Usá-la como as imagens</translation>
</message>
<message>
<source>Click one to see it.</source>
<translation>Clique em uma para vê-la.</translation>
</message>
<message>
<source>Refine</source>
<translation>Refinar</translation>
</message>
<message>
<source>Its files are in {}</source>
<translation>Seus arquivos estão em {}</translation>
</message>
<message>
<source>One clear image</source>
<translation>Uma imagem sem nuvens</translation>
</message>
<message>
<source>One for each month</source>
<translation>Uma por mês</translation>
</message>
<message>
<source>One for each season</source>
<translation>Uma por estação</translation>
</message>
<message>
<source>Open saved STAC items</source>
<translation>Abrir itens STAC salvos</translation>
</message>
<message>
<source>Its id, if there are several</source>
<translation>O seu id, se houver várias</translation>
</message>
<message>
<source>The map's view</source>
<translation>A vista do mapa</translation>
</message>
<message>
<source>Search</source>
<translation>Buscar</translation>
</message>
<message>
<source>The share of the area that is not seen clearly</source>
<translation>A proporção da área que não é vista com clareza</translation>
</message>
<message>
<source>Every date</source>
<translation>Todas as datas</translation>
</message>
<message>
<source>Fetch</source>
<translation>Baixar</translation>
</message>
<message>
<source>Back</source>
<translation>Voltar</translation>
</message>
<message>
<source>Source</source>
<translation>Fonte</translation>
</message>
<message>
<source>Area</source>
<translation>Área</translation>
</message>
<message>
<source>Add a background map and zoom to your area, or choose polygons.</source>
<translation>Adicione um mapa de fundo e aproxime a sua área, ou escolha polígonos.</translation>
</message>
<message>
<source>{} of {} dates, about {} MB to fetch.</source>
<translation>{} de {} datas, cerca de {} MB a baixar.</translation>
</message>
<message>
<source>Search lists the dates, with the clouds over your area. It uses the internet.</source>
<translation>Buscar lista as datas, com as nuvens sobre a sua área. Usa a internet.</translation>
</message>
<message>
<source>The accuracy of this map has not been assessed.</source>
<translation>A acurácia deste mapa não foi avaliada.</translation>
</message>
<message>
<source>Save a page with the map, its title, legend, scale bar and accuracy</source>
<translation>Salvar uma página com o mapa, o título, a legenda, a barra de escala e a acurácia</translation>
</message>
<message>
<source>Open that page in the layout designer, to change it</source>
<translation>Abrir essa página no editor de layout, para alterá-la</translation>
</message>
<message>
<source>The reference is not known to be a random sample of the whole map.</source>
<translation>Não se sabe se a referência é uma amostra aleatória do mapa inteiro.</translation>
</message>
<message>
<source>Save each class's area as a table</source>
<translation>Salvar a área de cada classe como tabela</translation>
</message>
<message>
<source>Save each patch as a polygon</source>
<translation>Salvar cada mancha como polígono</translation>
</message>
<message>
<source>PDF…</source>
<translation>PDF…</translation>
</message>
<message>
<source>Layout…</source>
<translation>Layout…</translation>
</message>
<message>
<source>Land cover</source>
<translation>Cobertura da terra</translation>
</message>
<message>
<source>Print the map</source>
<translation>Imprimir o mapa</translation>
</message>
<message>
<source>Title</source>
<translation>Título</translation>
</message>
<message>
<source>Created {}</source>
<translation>{} foi criado</translation>
</message>
<message>
<source>The accuracy report warns about the sample.</source>
<translation>O relatório de acurácia traz um alerta sobre a amostra.</translation>
</message>
<message>
<source>'{}' is not drawn by class, so it has no legend. Press Write the map for a copy that is.</source>
<translation>'{}' não é desenhado por classe, por isso não tem legenda. Pressione Gravar o mapa para obter uma cópia que seja.</translation>
</message>
<message>
<source>Open an image, its band files, several dates, or a Landsat or Sentinel-2 download</source>
<translation>Abrir uma imagem, seus arquivos de bandas, várias datas ou um download do Landsat ou do Sentinel-2</translation>
</message>
<message>
<source>The imagery is ready, and '{}' beside it lists its scenes. Credit: {}.</source>
<translation>As imagens estão prontas, e '{}', ao lado delas, lista as suas cenas. Crédito: {}.</translation>
</message>
<message>
<source>Stack further layers, such as other bands</source>
<translation>Empilhar mais camadas, como outras bandas</translation>
</message>
<message>
<source>{} of {} bands, {}.</source>
<translation>{} de {} bandas, {}.</translation>
</message>
<message>
<source>The composite is ready. Pixels with no clear date: {:,}.</source>
<translation>A composição está pronta. Pixels sem nenhuma data livre de nuvens: {:,}.</translation>
</message>
<message>
<source>Find imagery…</source>
<translation>Buscar imagens…</translation>
</message>
<message>
<source>Open a folder of dates</source>
<translation>Abrir uma pasta de datas</translation>
</message>
<message>
<source>More layers</source>
<translation>Mais camadas</translation>
</message>
<message>
<source>Move the band up</source>
<translation>Mover a banda para cima</translation>
</message>
<message>
<source>Move the band down</source>
<translation>Mover a banda para baixo</translation>
</message>
<message>
<source>Adds elevation, slope and aspect to what is classified</source>
<translation>Acrescenta elevação, declividade e orientação ao que é classificado</translation>
</message>
<message>
<source>Choose the image to classify, or open it, its band files or its download.</source>
<translation>Escolha a imagem a classificar, ou abra a imagem, seus arquivos de bandas ou seu download.</translation>
</message>
<message>
<source>{} of {} dates, {} of {} bands, {}.</source>
<translation>{} de {} datas, {} de {} bandas, {}.</translation>
</message>
<message>
<source>The ticked bands allow none. If they are unknown, choose the sensor.</source>
<translation>As bandas marcadas não permitem nenhum. Se forem desconhecidas, escolha o sensor.</translation>
</message>
<message>
<source>Image, band files or download</source>
<translation>Imagem, arquivos de bandas ou download</translation>
</message>
<message>
<source>The bands are stacked as one layer. It reads their files, so keep those.</source>
<translation>As bandas foram empilhadas em uma camada. Ela lê os arquivos das bandas, por isso guarde-os.</translation>
</message>
<message>
<source>Cannot open '{}' as a raster.</source>
<translation>Não é possível abrir '{}' como raster.</translation>
</message>
<message>
<source>Shows</source>
<translation>Região</translation>
</message>
<message>
<source>Image</source>
<translation>Imagem</translation>
</message>
<message>
<source>Open…</source>
<translation>Abrir…</translation>
</message>
<message>
<source>Study area</source>
<translation>Área de estudo</translation>
</message>
<message>
<source>Tick at least one date.</source>
<translation>Marque pelo menos uma data.</translation>
</message>
<message>
<source>Tick at least one band.</source>
<translation>Marque pelo menos uma banda.</translation>
</message>
<message>
<source>Folder of dates</source>
<translation>Pasta de datas</translation>
</message>
<message>
<source>The project has no other raster</source>
<translation>O projeto não tem outro raster</translation>
</message>
<message>
<source>Interpreters</source>
<translation>Intérpretes</translation>
</message>
<message>
<source>Export a blind copy…</source>
<translation>Exportar cópia cega…</translation>
</message>
<message>
<source>Join answers…</source>
<translation>Unir respostas…</translation>
</message>
<message>
<source>Compare interpreters…</source>
<translation>Comparar intérpretes…</translation>
</message>
<message>
<source>The blind copy is {}</source>
<translation>A cópia cega é {}</translation>
</message>
<message>
<source>Points with a label: {:,}.</source>
<translation>Pontos com rótulo: {:,}.</translation>
</message>
<message>
<source>Agreement {}% (95% interval: {} to {}).</source>
<translation>Concordância de {}% (intervalo de 95%: {} a {}).</translation>
</message>
<message>
<source>Points to settle: {:,}. Press Label the points.</source>
<translation>Pontos a resolver: {:,}. Pressione Rotular os pontos.</translation>
</message>
<message>
<source>Unsure</source>
<translation>Em dúvida</translation>
</message>
<message>
<source>Note</source>
<translation>Nota</translation>
</message>
<message>
<source>Tick it, then give your best label. That label is kept.</source>
<translation>Marque e depois dê o rótulo mais provável. Esse rótulo é mantido.</translation>
</message>
<message>
<source>Label mixed pixels from sub-samples</source>
<translation>Rotular pixels mistos com subamostras</translation>
</message>
<message>
<source>For finer imagery. Points are added until the label is clear.</source>
<translation>Para imagens mais finas. Pontos são adicionados até o rótulo ficar claro.</translation>
</message>
<message>
<source>The commonest class wins</source>
<translation>Vence a classe mais frequente</translation>
</message>
<message>
<source>{} wins from a cover of</source>
<translation>Vence {} se cobrir ao menos</translation>
</message>
<message>
<source>Point {}: {}</source>
<translation>Ponto {}: {}</translation>
</message>
<message>
<source>{} sub-samples: {} leads, with {:.0%} confidence.</source>
<translation>{} subamostras: {} lidera, com {:.0%} de confiança.</translation>
</message>
<message>
<source>%v of %m labelled</source>
<translation>%v de %m rotulados</translation>
</message>
<message>
<source>What is really there?</source>
<translation>O que há ali de fato?</translation>
</message>
<message>
<source>Key</source>
<translation>Tecla</translation>
</message>
<message>
<source>Compare dates</source>
<translation>Comparar datas</translation>
</message>
<message>
<source>Images side by side, and the pixel's spectrum or time profile</source>
<translation>Imagens lado a lado, e o espectro ou o perfil temporal do pixel</translation>
</message>
<message>
<source>Other class…</source>
<translation>Outra classe…</translation>
</message>
<message>
<source>One that the map lacks</source>
<translation>Uma que não está no mapa</translation>
</message>
<message>
<source>Done</source>
<translation>Concluir</translation>
</message>
<message>
<source>Every label is already saved (Esc)</source>
<translation>Todos os rótulos já estão salvos (Esc)</translation>
</message>
<message>
<source>to settle</source>
<translation>a resolver</translation>
</message>
<message>
<source>not labelled</source>
<translation>sem rótulo</translation>
</message>
<message>
<source>Another class</source>
<translation>Outra classe</translation>
</message>
<message>
<source>Every point has a label. Press Done, then Assess, or go back to change one.</source>
<translation>Todos os pontos têm rótulo. Clique em Concluir e depois em Avaliar, ou volte para alterar um.</translation>
</message>
<message>
<source>The interpreters differ. {}.</source>
<translation>Os intérpretes divergem. {}.</translation>
</message>
<message>
<source>Press the key of the outlined pixel's class.</source>
<translation>Pressione a tecla da classe do pixel destacado.</translation>
</message>
<message>
<source>Press the key of the class in the ring.</source>
<translation>Pressione a tecla da classe que está no círculo.</translation>
</message>
<message>
<source>← Back</source>
<translation>← Voltar</translation>
</message>
<message>
<source>Skip →</source>
<translation>Pular →</translation>
</message>
<message>
<source>That was the last point.</source>
<translation>Esse era o último ponto.</translation>
</message>
<message>
<source>That point was changed elsewhere, so your answer was not stored. Labelling goes on at the first point without a label.</source>
<translation>Esse ponto foi alterado em outro lugar, então sua resposta não foi salva. A rotulagem continua no primeiro ponto sem rótulo.</translation>
</message>
<message>
<source>So that no label can be lost, they go to a copy of the points: {}</source>
<translation>Para que nenhum rótulo se perca, eles vão para uma cópia dos pontos: {}</translation>
</message>
<message>
<source>Save…</source>
<translation>Salvar…</translation>
</message>
<message>
<source>As PNG or SVG</source>
<translation>Como PNG ou SVG</translation>
</message>
<message>
<source>Save the plot</source>
<translation>Salvar o gráfico</translation>
</message>
<message>
<source>Close</source>
<translation>Fechar</translation>
</message>
<message>
<source>Cannot write '{}'.</source>
<translation>Não é possível gravar '{}'.</translation>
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
<translation>{} ({:.0%} de nuvens)</translation>
</message>
<message>
<source>{} by date</source>
<translation>{} por data</translation>
</message>
<message>
<source>The size of the sample that was grown last</source>
<translation>O tamanho da última amostra expandida</translation>
</message>
<message>
<source>Select a class in the table first, or add one.</source>
<translation>Selecione primeiro uma classe na tabela, ou adicione uma.</translation>
</message>
<message>
<source>Pixels: {:,}</source>
<translation>Pixels: {:,}</translation>
</message>
<message>
<source>Copy</source>
<translation>Copiar</translation>
</message>
<message>
<source>None of these</source>
<translation>Nenhuma destas</translation>
</message>
<message>
<source>Pair the classes</source>
<translation>Parear as classes</translation>
</message>
<message>
<source>Classes that are paired count as the same. These pairs are suggestions: check each by what the classes mean, not by what gives the best accuracy.</source>
<translation>As classes pareadas contam como a mesma. Estes pares são sugestões: confira cada um pelo significado das classes, não pelo que dá a melhor acurácia.</translation>
</message>
<message>
<source>Class of the map</source>
<translation>Classe do mapa</translation>
</message>
<message>
<source>Counts as, in the reference</source>
<translation>Equivale, na referência, a</translation>
</message>
<message>
<source>Class of the reference</source>
<translation>Classe da referência</translation>
</message>
<message>
<source>Counts as, in the map</source>
<translation>Equivale, no mapa, a</translation>
</message>
<message>
<source>Advanced</source>
<translation>Avançado</translation>
</message>
<message>
<source>Click a date to see it in the last view.</source>
<translation>Clique em uma data para vê-la na última vista.</translation>
</message>
<message>
<source>Each class's mean and standard deviation. Dashes: the pixel under the cursor.</source>
<translation>Média e desvio padrão de cada classe. Tracejado: o pixel sob o cursor.</translation>
</message>
<message>
<source>No samples yet</source>
<translation>Ainda não há amostras</translation>
</message>
<message>
<source>Training…</source>
<translation>Treinando…</translation>
</message>
<message>
<source>Mapping…</source>
<translation>Mapeando…</translation>
</message>
<message>
<source>Training… {:.0f}%</source>
<translation>Treinando… {:.0f}%</translation>
</message>
<message>
<source>The view is off the imagery.</source>
<translation>A vista está fora das imagens.</translation>
</message>
<message>
<source>Hold this, or the {} key, to see under the preview</source>
<translation>Mantenha pressionado este botão, ou a tecla {}, para ver sob a prévia</translation>
</message>
<message>
<source>Classify the view, and again after every change</source>
<translation>Classificar a vista, e de novo após cada mudança</translation>
</message>
<message>
<source>Instead of the classes, show in yellow where the model hesitates between two</source>
<translation>Em vez das classes, mostrar em amarelo onde o modelo hesita entre duas</translation>
</message>
<message>
<source>The preview's opacity</source>
<translation>A opacidade da prévia</translation>
</message>
<message>
<source>Preview</source>
<translation>Prévia</translation>
</message>
<message>
<source>Doubt</source>
<translation>Dúvida</translation>
</message>
<message>
<source>Without samples: group the imagery's pixels with k-means, then name the groups</source>
<translation>Sem amostras: agrupar os pixels das imagens com k-médias e depois nomear os grupos</translation>
</message>
<message>
<source>Draw an area to correct: click its corners, then right-click</source>
<translation>Desenhar uma área a corrigir: clique nos vértices e depois clique com o botão direito</translation>
</message>
<message>
<source>Click a cluster or a class, to give it another class everywhere</source>
<translation>Clique em um grupo ou em uma classe para lhe dar outra classe no mapa inteiro</translation>
</message>
<message>
<source>Save a new map with the smoothing and the corrections</source>
<translation>Salvar um novo mapa com a suavização e as correções</translation>
</message>
<message>
<source>Write the map to assess it or hand it over.</source>
<translation>Grave o mapa para avaliá-lo ou entregá-lo.</translation>
</message>
<message>
<source>Choose or type the class that “{}” becomes.</source>
<translation>Escolha ou digite a classe que “{}” passa a ser.</translation>
</message>
<message>
<source>Find clusters…</source>
<translation>Agrupar pixels…</translation>
</message>
<message>
<source>Open the PDF</source>
<translation>Abrir o PDF</translation>
</message>
<message>
<source>Click a patch to correct it</source>
<translation>Clique em uma mancha para corrigi-la</translation>
</message>
<message>
<source>Undo the last correction</source>
<translation>Desfazer a última correção</translation>
</message>
<message>
<source>Only pixels of this class change</source>
<translation>Só mudam os pixels desta classe</translation>
</message>
<message>
<source>The right class. Type a name for a new one.</source>
<translation>A classe correta. Digite um nome para criar uma nova.</translation>
</message>
<message>
<source>Choose or type</source>
<translation>Escolha ou digite</translation>
</message>
<message>
<source>Each pixel takes the commonest class within this many pixels</source>
<translation>Cada pixel recebe a classe mais frequente dentro deste número de pixels</translation>
</message>
<message>
<source>hectares</source>
<translation>hectares</translation>
</message>
<message>
<source>Show the view as it would be written, in place of the maps</source>
<translation>Mostrar a vista como seria gravada, no lugar dos mapas</translation>
</message>
<message>
<source>Write the map</source>
<translation>Gravar o mapa</translation>
</message>
<message>
<source>Any class</source>
<translation>Qualquer classe</translation>
</message>
<message>
<source>Make a map in step 3, or choose one. Without samples, find clusters.</source>
<translation>Crie um mapa na etapa 3 ou escolha um. Sem amostras, agrupe os pixels.</translation>
</message>
<message>
<source>Reading the map…</source>
<translation>Lendo o mapa…</translation>
</message>
<message>
<source>Some corrections replace classes that this map lacks: {}.</source>
<translation>Algumas correções substituem classes que este mapa não tem: {}.</translation>
</message>
<message>
<source>Clusters to name: {}. Double-click one to give it a class.</source>
<translation>Grupos a nomear: {}. Clique duas vezes em um para lhe dar uma classe.</translation>
</message>
<message>
<source>Correct or smooth the map, or hand it over as it is.</source>
<translation>Corrija ou suavize o mapa, ou entregue-o como está.</translation>
</message>
<message>
<source>On the whole map</source>
<translation>No mapa inteiro</translation>
</message>
<message>
<source>The map is written. Step 5 tells how accurate it is.</source>
<translation>O mapa foi gravado. A etapa 5 informa sua acurácia.</translation>
</message>
<message>
<source>Click a cluster to give it a class.</source>
<translation>Clique em um grupo para lhe dar uma classe.</translation>
</message>
<message>
<source>becomes</source>
<translation>vira</translation>
</message>
<message>
<source>None</source>
<translation>Nenhuma</translation>
</message>
<message>
<source>Smallest patch</source>
<translation>Menor mancha</translation>
</message>
<message>
<source>Show result</source>
<translation>Ver resultado</translation>
</message>
<message>
<source>Corrections: {}</source>
<translation>Correções: {}</translation>
</message>
<message>
<source>Zoom in to see the smoothing.</source>
<translation>Aproxime para ver a suavização.</translation>
</message>
<message>
<source>The view is off the map.</source>
<translation>A vista está fora do mapa.</translation>
</message>
<message>
<source>Give each zone points of its own</source>
<translation>Dar pontos próprios a cada zona</translation>
</message>
<message>
<source>Top up the reference sample, and keep its labels</source>
<translation>Ampliar a amostra de referência, mantendo os seus rótulos</translation>
</message>
<message>
<source>Draw a reference sample</source>
<translation>Sortear uma amostra de referência</translation>
</message>
<message>
<source>Working out the number of points…</source>
<translation>Calculando o número de pontos…</translation>
</message>
<message>
<source>Class of this sample</source>
<translation>Classe desta amostra</translation>
</message>
<message>
<source>Delete this sample</source>
<translation>Excluir esta amostra</translation>
</message>
<message>
<source>'{}' has no points to label.</source>
<translation>'{}' não tem pontos para rotular.</translation>
</message>
<message>
<source>The field '{}' cannot hold classes. Choose another, or none for a new one.</source>
<translation>O campo '{}' não pode conter classes. Escolha outro, ou nenhum para criar um novo.</translation>
</message>
<message>
<source>'{}' has unsaved edits. Save or discard them first.</source>
<translation>'{}' tem edições não salvas. Salve-as ou descarte-as primeiro.</translation>
</message>
<message>
<source>What to plot. A band or an index of a series lies against time.</source>
<translation>O que mostrar no gráfico. Uma banda ou um índice de uma série aparece ao longo do tempo.</translation>
</message>
<message>
<source>Jeffries-Matusita distance, from 0 to 2</source>
<translation>Distância de Jeffries-Matusita, de 0 a 2</translation>
</message>
<message>
<source>It also counts errors on held-out samples</source>
<translation>Também conta os erros em amostras reservadas</translation>
</message>
<message>
<source>Scatter</source>
<translation>Dispersão</translation>
</message>
<message>
<source>Enlarge or save the plot</source>
<translation>Ampliar ou salvar o gráfico</translation>
</message>
<message>
<source>{:.0%} of held-out samples are mixed up</source>
<translation>{:.0%} das amostras reservadas são confundidas</translation>
</message>
<message>
<source>Mean and standard deviation</source>
<translation>Média e desvio padrão</translation>
</message>
<message>
<source>Standardised value</source>
<translation>Valor padronizado</translation>
</message>
<message>
<source>All features, standardised</source>
<translation>Todos os atributos, padronizados</translation>
</message>
<message>
<source>Date (month-day)</source>
<translation>Data (mês-dia)</translation>
</message>
<message>
<source>Wavelength</source>
<translation>Comprimento de onda</translation>
</message>
<message>
<source>Open the manual at this step</source>
<translation>Abrir o manual nesta etapa</translation>
</message>
<message>
<source>Cancel</source>
<translation>Cancelar</translation>
</message>
<message>
<source>Go to a place where another sample would help most</source>
<translation>Ir ao lugar onde outra amostra mais ajudaria</translation>
</message>
<message>
<source>Draw a sample: click its corners, then right-click</source>
<translation>Desenhar uma amostra: clique nos vértices e depois com o botão direito</translation>
</message>
<message>
<source>Grow a sample from a click</source>
<translation>Expandir uma amostra a partir de um clique</translation>
</message>
<message>
<source>New</source>
<translation>Nova</translation>
</message>
<message>
<source>Create a GeoPackage for training samples</source>
<translation>Criar um GeoPackage para amostras de treinamento</translation>
</message>
<message>
<source>How unlike the clicked pixel a grown sample's pixels may be</source>
<translation>Quanto os pixels de uma amostra expandida podem diferir do pixel clicado</translation>
</message>
<message>
<source>Choose a layer of training samples, or press New to start one.</source>
<translation>Escolha uma camada de amostras de treinamento ou clique em Nova para criar uma.</translation>
</message>
<message>
<source>Choose the field that holds each sample's class.</source>
<translation>Escolha o campo que contém a classe de cada amostra.</translation>
</message>
<message>
<source>Add a class with the + button, or pick a scheme.</source>
<translation>Adicione uma classe com o botão +, ou escolha um esquema.</translation>
</message>
<message>
<source>Select a class, then draw or grow samples of it. A map needs two classes.</source>
<translation>Selecione uma classe e desenhe ou expanda amostras dela. Um mapa precisa de duas classes.</translation>
</message>
<message>
<source>Layer</source>
<translation>Camada</translation>
</message>
<message>
<source>Tolerance</source>
<translation>Tolerância</translation>
</message>
<message>
<source>The samples already cover the scene well.</source>
<translation>As amostras já cobrem bem a cena.</translation>
</message>
<message>
<source>Choose a training layer and its class field first.</source>
<translation>Escolha primeiro uma camada de treinamento e o campo da classe.</translation>
</message>
<message>
<source>Reading the imagery…</source>
<translation>Lendo as imagens…</translation>
</message>
</context>
</TS>