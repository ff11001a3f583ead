<h1>Pipelines</h1>
