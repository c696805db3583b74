import compression from "compression";
import cors from "cors";
import express from "express";
import { rolls } from "./roll.js";

express()
  .use(cors(), compression())
  .get("/v1/tables/:id/rolls", (request, response) => response.json(rolls(request.query.seed)))
  .listen(Number(process.argv[2]), "127.0.0.1");
