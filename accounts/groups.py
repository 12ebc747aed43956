CURATORS = "Curators"
